package learn

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// A Workaround is a maintainer's text, or else the place where someone describes one.
type Workaround struct {
	Note

	// Confirmed is set if someone else said that it worked, or gave it a thumbs-up.
	Confirmed bool `json:"confirmed,omitempty"`
}

// workaround returns the best: a maintainer's, then one that others confirmed, then the earliest.
func (b Bug) workaround() *Workaround {
	if n, ok := b.told(ToldWorkaround); ok {
		return &Workaround{Note: n}
	}
	var found []Workaround
	latest := map[int]int{} // by issue, its place in found
	for _, n := range b.Notes {
		switch i, above := latest[n.Issue]; {
		case n.Kind == GivesWorkaround && n.Votes >= 0:
			latest[n.Issue], found = len(found), append(found, Workaround{n, n.Votes > 0})
		case n.Kind == Confirms && above && n.Author != found[i].Author:
			found[i].Confirmed = true
		}
	}
	if len(found) == 0 {
		return nil
	}
	best := slices.MaxFunc(found, func(x, y Workaround) int {
		return cmp.Or(compareBool(x.Maintainer, y.Maintainer), compareBool(x.Confirmed, y.Confirmed))
	})
	best.Votes = 0 // Or each further thumbs-up would have every duplicate decided again.
	return &best
}

func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return +1
	}
	return -1
}

const (
	workaroundWord = `(?:work[ -]?arounds?|(?:temporary|interim|quick) (?:solution|fix))`
	doing          = `(?:add|appl|chang|delet|disabl|downgrad|enabl|ignor|import|mov|omitt|pinn|remov|renam|re-?runn|runn|sett|sort|specify|us|writ)y?ing`
	succeeds       = `(?:works|worked|helps|helped|fixe[sd]|solve[sd]|resolve[sd]|avoids|avoided|did the trick|gets? (?:\w+ ){0,2}(?:past|around|rid|through))\b`
)

var (
	// workaroundLabel matches a heading such as "Workaround", and leaves what follows it on its line.
	workaroundLabel = regexp.MustCompile(`^\W*(?:(?:edit|update)\W*\d*\W+)?(?:(?:a|the|my|our|one|possible|current|temporary|known|suggested) )*` + workaroundWord + `(?:\(s\))?(?: (?:for now|found|used))?\s*(?:[:–—-]\s*(.*)|)$`)
	nothing         = regexp.MustCompile(`^[\W_]*(?:no response|none|n/?a|no|nope|nothing|unknown|tbd|needed|wanted|please|not (?:found|known|yet))\b|^[\W_]*$`)

	givesWorkaround = regexp.MustCompile(`\bas an? (?:\w+ )?` + workaroundWord + `|` +
		workaroundWord + `(?: [\w']+){0,6}? (?:is|was|would be|seems to be)(?::| (?:to|` + doing + `|simply|just|below|as follows|the following|this)\b)|` +
		`\b(?:here(?: is|'s)|found) (?:a|the|my|our) (?:\w+ )?` + workaroundWord + `|` + workaroundWord + ` that (?:works|worked|did the trick)[\w ]*:|` +
		`\b(?:work(?:ed|ing)?|got|get) (?:\w+ )?(?:a?round|past) (?:[\w']+ ){0,4}(?:by|with|using)\b|` +
		`\bto work ?around (?:it|this|the \w+)\b[^,]*[,:]|` +
		`\b(?:goes|went) away (?:when|if|once|after|by|with)\b|` +
		// "Fixed by making it computed" is about the provider's code, unless someone did it for themselves.
		`(?:^|\b(?:i|we) (?:have |just |finally )?|edit\W+)(?:solved|resolved|avoided)(?: [\w']+){0,3} by [\w-]+ing\b|\b(?:i|we) fixed (?:it|this) (?:for (?:me|us|now) |locally |on (?:my|our) side )by [\w-]+ing\b|` +
		`\byou can avoid (?:it|this)(?: \w+)? by [\w-]+ing\b|` +
		`(?:\b(?:downgrad(?:ing|ed)|pinn(?:ing|ed)|roll(?:ing|ed) back|going back)\b|ignore_changes|-replace\b).* (?:` + succeeds + `|is gone\b)`)
	// Each match of workaroundLabel and givesWorkaround has one of these, which are far quicker to look for.
	workaroundCues = []string{"round", "solution", "fix", "past", "away", "solved", "avoid", "downgrad", "pinn", "roll", "going back", "ignore_changes", "-replace"}
	// noWorkaround matches a question, a wish, a try that failed, or talk of the provider's code.
	noWorkaround = regexp.MustCompile(`\?|n't\b|\b(?:no|not|never|neither|nor|cannot|unable|any|anyone|is there|looking for|need|needs|wish|hope|appreciate\w*|tried|trying|fails?|failed|without success|still|expected|will|should|could|might)\b|^\W*(?:when|what|how|does|did|has|can|would)\b`)

	confirmation = regexp.MustCompile(`\b(?:that|this|it|(?:the|your|this|that|above|[\w@-]+'s) (?:` + workaroundWord + `|suggestion|trick))(?: above)?(?: also)? (?:work(?:s|ed)|help(?:s|ed)|did the trick|(?:fixed|solved) it)(?: \w+)?(?: for (?:me|us)| here|\W*$|, thank)|^\W*(?:i )?can confirm\b.* ` + succeeds)
)

func confirms(sentence string) bool {
	return confirmation.MatchString(sentence) && !noWorkaround.MatchString(sentence) && !givesWorkaround.MatchString(sentence) && len(sentence) < 80
}

// workaroundAt returns the block in which a workaround starts, or -1.
func workaroundAt(blocks []block) int {
	for i, b := range blocks {
		for j, s := range b.sentences {
			if !hasAny(s, workaroundCues) {
				continue
			}
			label := workaroundLabel.FindStringSubmatch(s)
			switch {
			case label == nil && !b.heading && givesWorkaround.MatchString(s) && !denies(s) && !slices.ContainsFunc(b.sentences[j+1:], didNotHelp.MatchString):
				return i
			case label != nil && fillsIn(label[1], b.sentences[j+1:], blocks[i+1:]):
				return i
			}
		}
	}
	return -1
}

// denies reports whether a sentence asks for a workaround, or says that one failed. What
// comes after the cue may well say "do not set it", and that is no denial.
func denies(sentence string) bool {
	cue := givesWorkaround.FindStringIndex(sentence)
	return noWorkaround.MatchString(sentence[:cue[1]]) || failed.MatchString(sentence[cue[1]:])
}

var (
	didNotHelp = regexp.MustCompile(`\b(?:to no avail|without success|no luck|no difference|same error)\b|(?:n't|not) (?:\w+ )?(?:work|help)`)
	failed     = regexp.MustCompile(`\?|\b(?:tried|but)\b|\bin (?:#\d|the provider)|` + didNotHelp.String())
)

// fillsIn reports whether something follows the label "Workaround". Issue forms have that
// heading, and most reporters leave it empty.
func fillsIn(onTheLine string, sentences []string, blocks []block) bool {
	switch {
	case onTheLine != "":
	case len(sentences) > 0:
		onTheLine = sentences[0]
	case len(blocks) == 0 || blocks[0].heading:
	case blocks[0].code:
		return strings.TrimSpace(blocks[0].source) != ""
	case len(blocks[0].sentences) > 0:
		onTheLine = blocks[0].sentences[0]
	}
	return !nothing.MatchString(onTheLine) && !failed.MatchString(onTheLine) && !lacksOne.MatchString(onTheLine)
}

var (
	lacksOne = regexp.MustCompile(`(?:n't|not|unable to) (?:\w+ ){0,3}(?:find|found|know|aware|have)|\b(?:is|are) no(?:ne)?\b|\bno (?:known )?` + workaroundWord)

	address = regexp.MustCompile(`(?i)(?:\b(?:https?|ftp)://|\bwww\.|\]\(\s*<?|(?:href|src)\s*=\s*["']?)([^\s)>"'\]]*)`)
	// fetches matches a command that fetches or installs something.
	fetches = regexp.MustCompile(`(?i)\b(?:curl|wget|iwr|invoke-webrequest|(?:pip3?|npm|brew|go|apt|apt-get|choco|gem|cargo) (?:install|get|run)|npx|git clone|dev_overrides)\b`)
	// offers matches an archive, a program, someone's own build, a host, or another repository.
	offers = regexp.MustCompile(`(?i)\.(?:zip|rar|7z|tgz|tar|gz|exe|msi|dmg|pkg|apk|deb|rpm|bat|ps1|jar|scr)\b|\b(?:download(?:s|ed)?|fork(?:ed)?|patched|hotfix|(?:my|our|custom) (?:own )?build|mediafire|dropbox|telegram|whatsapp|discord)\b|` +
		`\b[a-z0-9-]+\.(?:com|net|org|io|co|ly|me|xyz|ru|cn|cc|gg|tk|top|info|biz|link|site|online|shop|store|app|dev)\b|[\w.-]+/[\w.-]+#\d`)
	// registry matches a provider's address in Terraform's output, which is no link.
	registry = regexp.MustCompile(`\bregistry\.(?:terraform\.io|opentofu\.org)/`)
	// GitHub's page on reactions is in the note that HashiCorp's issue forms start with.
	aboutReactions = regexp.MustCompile(`^(?:blog\.github\.com|github\.blog)/`)
	ownPage        = regexp.MustCompile(`^github\.com/([\w.-]+/[\w.-]+)/(?:issues|pull|discussions)/\d+(?:#[\w-]*)?[.,;:]?$`)
)

// staysInRepository reports whether a post leads nowhere else and offers no download. Spam
// offers "a fix" in that way, and a link from the bot would vouch for it. Only the log and the
// configuration of an opening post may hold addresses, if they are not part of the workaround.
func staysInRepository(blocks []block, workaround int, p Post) bool {
	inSection := false
	for i, b := range blocks {
		if fetches.MatchString(b.source) {
			return false
		}
		if inSection = i == workaround || inSection && !b.heading; b.code && p.Opening && !inSection {
			continue
		}
		leaves := false
		rest := address.ReplaceAllStringFunc(b.source, func(link string) string {
			target := address.FindStringSubmatch(link)[1]
			target = strings.TrimPrefix(strings.TrimPrefix(target, "https://"), "http://")
			m := ownPage.FindStringSubmatch(target)
			leaves = leaves || !aboutReactions.MatchString(target) && (m == nil || !strings.EqualFold(m[1], p.Repo))
			return ""
		})
		if leaves || offers.MatchString(registry.ReplaceAllString(rest, "")) {
			return false
		}
	}
	return true
}
