package classify

// A feature is one fact about two reports that tells for or against their having the
// same bug. How much it tells is fitted to labelled reports: see [Model].
type feature uint8

// Features is a set of features. Bit i stands for the i-th of [AllFeatures].
type Features uint64

func (fs Features) has(f feature) bool { return fs&(1<<f) != 0 }

func (fs *Features) addIf(holds bool, f feature) {
	if holds {
		*fs |= 1 << f
	}
}

const (
	sameResource feature = iota
	siblingResources
	sameService
	resourceNotShown
	differentResources
	ownResults

	sameError
	sameAttribute
	sharedTags
	sameName
	sameBlock
	differentAttributes
	differentKeys

	differentClass
	sameViolation
	kindredViolations
	differentViolations
	violationNotShown
	hiddenValues
	followOn
	plansBrokeTogether

	sameRelation
	tellingRelation
	differentRelations
	sameValue

	recurring
	fixedOnce
	commonAttribute
	troubledResource

	withinTwoWeeks
	withinFourMonths
	overAYear
	sameReleaseLine
	sameLastGood
	sameAddress

	closedAsFixed
	closedLongBefore

	similarTitles
	similarWords
	rareWords
	mentioned
	saidToBeSame
)

// A FeatureInfo describes a feature.
type FeatureInfo struct {
	// Name is its key in weights.json, and Says is how it is read out as a reason.
	Name, Says string
	Kind       FeatureKind
	// Against is set if it tells against the two being the same bug. Fitting can take a
	// weight down to zero but not past it, so no reason ever reads backwards.
	Against bool
}

// A FeatureKind groups the features that are expected to tell about as much as each other.
type FeatureKind uint8

// The kinds of feature.
const (
	Direct       FeatureKind = iota // what the errors say, what was fixed, and the reporter's own word
	Circumstance                    // time, versions, wording and loose likeness, which unrelated reports often share
)

var featureInfo = [...]FeatureInfo{
	sameResource:       {"same_resource", "same resource", Direct, false},
	siblingResources:   {"sibling_resources", "sibling resources", Direct, false},
	sameService:        {"same_service", "resources of one service", Circumstance, false},
	resourceNotShown:   {"resource_not_shown", "resource not shown", Circumstance, false},
	differentResources: {"different_resources", "different resources", Direct, true},
	ownResults:         {"own_results", "each resource reads its own result", Direct, true},

	sameError:           {"same_error", "the very same error", Direct, false},
	sameAttribute:       {"same_attribute", "same attribute", Direct, false},
	sharedTags:          {"shared_tags", "an attribute that all of a provider's resources share", Direct, false},
	sameName:            {"same_name", "an attribute of the same name in another place", Circumstance, false},
	sameBlock:           {"same_block", "both in one block", Circumstance, false},
	differentAttributes: {"different_attributes", "different attributes", Direct, true},
	differentKeys:       {"different_keys", "different keys of a map", Direct, true},

	differentClass:      {"different_class", "a different kind of error", Direct, true},
	sameViolation:       {"same_violation", "the same thing went wrong", Direct, false},
	kindredViolations:   {"kindred_violations", "Terraform has two complaints that one cause often gives", Circumstance, false},
	differentViolations: {"different_violations", "Terraform has different complaints", Direct, true},
	violationNotShown:   {"violation_not_shown", "Terraform's complaint is cut off", Direct, false},
	hiddenValues:        {"hidden_values", "the error shows no values", Direct, true},
	followOn:            {"follow_on", "only a consequence of another error", Direct, true},
	plansBrokeTogether:  {"plans_broke_together", "plans of several resources broke at about one time", Direct, false},

	sameRelation:       {"same_relation", "values differ in the same way", Circumstance, false},
	tellingRelation:    {"telling_relation", "few bugs make values differ in that way", Direct, false},
	differentRelations: {"different_relations", "values differ in different ways", Direct, true},
	sameValue:          {"same_value", "a value in common", Circumstance, false},

	recurring:        {"recurring", "reported more than once before", Circumstance, false},
	fixedOnce:        {"fixed_once", "another report of this error was closed as fixed", Direct, true},
	commonAttribute:  {"common_attribute", "other resources have errors on an attribute of this name too", Circumstance, true},
	troubledResource: {"troubled_resource", "the resource has had several other errors", Circumstance, true},

	withinTwoWeeks:   {"within_two_weeks", "reported within two weeks of each other", Circumstance, false},
	withinFourMonths: {"within_four_months", "reported within four months of each other", Circumstance, false},
	overAYear:        {"over_a_year", "over a year apart", Circumstance, true},
	sameReleaseLine:  {"same_release_line", "same minor version of the provider", Circumstance, false},
	sameLastGood:     {"same_last_good", "the same version last worked", Circumstance, false},
	sameAddress:      {"same_address", "same resource address", Circumstance, false},

	closedAsFixed:    {"closed_as_fixed", "closed as fixed before this report", Direct, true},
	closedLongBefore: {"closed_long_before", "closed over two months before", Direct, true},

	similarTitles: {"similar_titles", "similar titles", Circumstance, false},
	similarWords:  {"similar_words", "described in similar words", Circumstance, false},
	rareWords:     {"rare_words", "both use words that other such reports lack", Circumstance, false},
	mentioned:     {"mentioned", "the reporter mentions it", Circumstance, false},
	saidToBeSame:  {"said_to_be_same", "the reporter says that it is the same", Direct, false},
}

// AllFeatures lists the features.
func AllFeatures() []FeatureInfo { return featureInfo[:] }

// kinship are the features of which two reports need one to be related at all. Time,
// versions and words are not among them, since unrelated reports often share those.
const kinship Features = 1<<sameResource | 1<<siblingResources | 1<<sameAttribute | 1<<sameName |
	1<<tellingRelation | 1<<plansBrokeTogether | 1<<mentioned
