package report

import (
	"slices"
	"strings"
)

// A class is the part that a word plays in a sentence about a version. The forms in
// rules.go are written in classes, and never in words.
type class string

// The classes that the code refers to. The rest appear only in the vocabulary and the forms.
const (
	unknownWord  class = "word" // not in the vocabulary
	filler       class = "filler"
	pastWord     class = "was" // also any unknown word that ends in "ed"
	doubtWord    class = "doubt"
	latestWord   class = "latest"
	revertWord   class = "revert"
	toolName     class = "tool"
	providerName class = "provider"
	productName  class = "product" // a provider's name alone, which the product that it manages shares
	otherName    class = "other"
	numbers      class = "number" // a version, or a list of them
	and          class = "and"    // ends a clause, as a comma does
	but          class = "but"
	colon        class = "colon" // a bracket, dash or colon: it ends a clause or leads to a version
	stop         class = "stop"  // ends a sentence
)

// vocabulary gives the class of each known word. A "+" joins the words of a phrase.
//
// A word that is missing here makes its clause fit no form, so the cost is a version that
// is not read. Do not add words to keep a wrong reading out: narrow the form instead.
var vocabulary = byWord(map[class]string{
	filler: `a an the my our this that that's these it it's there there's is are am be been has have having do does did can
		version versions ver v x release releases now currently current today yesterday just only even first one ones recently ever again really always here back
		both each following last known very perfectly as+expected for+me for+us or+lower or+earlier or+older
		still also too same either as+well likewise everything all things config configuration code apply plugin
		hi hello edit note please unfortunately however turns+out seems seems+to seems+like looks+like linux darwin windows amd64 arm64`,
	"we":     `i we i'm im we're i've we've me us`,
	"others": `you they he she someone`,
	"on":     `on in with at under`,
	"to":     `to ->`,
	"from":   `from`,
	"of":     `of`,
	"since":  `since after when whenever upon once as+of starting+with starting+from starting+in due+to because+of`,
	"use":    `use uses using run running trying+out trying+to+use`,
	"try":    `try tried trying test tested testing retested installed used ran check checked confirm confirmed verify verified find`,
	"upgrade": `upgrade upgraded upgrading update updated updating bump bumped bumping move moved moving
		migrate migrated migrating switch switched switching went going took`,
	revertWord: `downgrade downgraded downgrading revert reverted reverting rollback roll+back rolled rolling go+back back+to
		pin pinned pinning locked locking forced forcing stay staying stuck sticking for+now`,
	"see": `see sees saw seen seeing get gets got getting hit hits hitting face facing experiencing encounter encountered encountering
		observe observed noticed receive received receiving gives gave giving throws threw throwing causes caused causing shows showing
		produces produced returns returned run+into ran+into running+into results+in ends+in provider+produced provider+returned`,
	"problem": `problem problems issue issues error errors bug bugs regression failure failures trouble the+crash panic inconsistent
		inconsistency diff drift same+here same+result same+thing same+behavior same+behaviour this+behavior this+behaviour`,
	"fails": `fail fails failed failing crash crashes crashed crashing break breaks broke broken errored errors+out panics hangs
		happen happens happened happening occur occurs occurred occurring persists appears shows+up affects affected
		reproduce reproduced reproduces reproducible replicate repro trigger bad recreated times+out wants+to
		still+present still+there still+exists issue+exists problem+exists bug+exists`,
	"began": `began started starts introduced appeared traced+this+to traced+it+to bisected+it+to`,
	"works": `work works worked working used+to+work fine ok okay good well correctly properly cleanly
		succeeds succeeded successful successfully passes unaffected`,
	"cures": `fix fixes fixed solves solved resolves resolved help helps helped cures avoids gone disappears disappeared
		go+away goes+away went+away workaround as+a+workaround as+workaround get+rid got+rid get+past got+past`,
	"not":    `not no never without no+longer no+more no+such stopped stops`,
	"cannot": `cannot can+not could+not can+no+longer unable not+able`,
	"until":  `until before prior+to`,
	pastWord: `was were had came made built written`,
	doubtWord: `if whether unless will would should could might may maybe perhaps probably possibly used+to doubt heard suspect think guess hope hoping
		suppose assume wonder likely expect previous previously old older not+only different another
		say says said claims reported reports according`,
	latestWord: `latest newest new newer`,
	toolName: `terraform tf opentofu tofu terraform/opentofu terraform/tofu opentofu/terraform
		terraform+cli terraform+core terraform+cloud terraform+binary opentofu+cli terraform-cli`,
	providerName: `provider providers terraform-provider tf-provider required_providers`,
	otherName: `module modules chart charts cluster engine server image api sdk framework runtime operator agent addon library
		package cli terragrunt atlantis cdktf pulumi crossplane wrapper terraform+enterprise`,
	and:   `, & / and or so because which then vs`,
	but:   `but while whereas although though yet`,
	colon: `: ( ) [ ] | -`,
	stop:  `. ; ! ?`,
})

// A term is a word or a phrase of the vocabulary.
type term struct {
	words []string
	class class
}

func (t term) starts(tokens []token) bool {
	return len(tokens) >= len(t.words) && slices.EqualFunc(t.words, tokens[:len(t.words)], func(word string, next token) bool { return word == next.text })
}

// termsByFirstWord has the vocabulary with the longest phrases first.
var termsByFirstWord = func() map[string][]term {
	index := map[string][]term{}
	for phrase, c := range vocabulary {
		words := strings.Split(phrase, "+")
		index[words[0]] = append(index[words[0]], term{words, c})
	}
	for _, terms := range index {
		slices.SortFunc(terms, func(a, b term) int { return len(b.words) - len(a.words) })
	}
	return index
}()

// againWords say that the problem was there before, or is there elsewhere too. Near a
// version that worked, they cast doubt on that.
var againWords = wordSet(`still also too same either likewise persists well`)

func byWord(lists map[class]string) map[string]class {
	classes := map[string]class{}
	for c, list := range lists {
		for word := range wordSet(list) {
			classes[word] = c
		}
	}
	return classes
}

func wordSet(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}
