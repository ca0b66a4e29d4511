package system_test

import (
	"net/http"
	"testing"

	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

var (
	lowerCased  = rt.Result("google_thing", rt.Changed(".name", "Web", "web"))
	withVersion = rt.Versions("1.9.0", "google", "6.1.0")
)

func TestFirstAidAsksOnceInTheOneComment(t *testing.T) {
	w := newWorld(t)
	w.configure("first_aid: true")
	issue := w.file("I get Provider produced inconsistent result after apply. See the screenshot.")
	w.expect(issue, "needs-version", "paste the error here as text")

	issue.Comment("reporter", lowerCased)
	w.settle()
	w.expect(issue, "inconsistent-plan needs-version", "terraform untaint 'ADDRESS'")
	w.expect(issue, "inconsistent-plan needs-version", "Which version")

	issue.Comment("reporter", withVersion)
	w.settle()
	w.expect(issue, "inconsistent-plan", "write it that way")
}

func TestFirstAidCanBeTakenBack(t *testing.T) {
	w := newWorld(t)
	w.configure("first_aid: true")
	issue := w.file(withVersion + lowerCased)
	w.expect(issue, "inconsistent-plan", "not a diagnosis")
	issue.Comment("reporter", "/dejaplan wrong")
	w.settle()
	w.expect(issue, "inconsistent-plan", "no longer applies")
}

func TestTurningFirstAidOffRetractsIt(t *testing.T) {
	w := newWorld(t)
	w.configure("first_aid: true")
	issue := w.file(lowerCased)
	w.expect(issue, "inconsistent-plan needs-version", "not a diagnosis")
	w.configure("first_aid: false")
	issue.Comment("reporter", "Any update?")
	w.settle()
	w.expect(issue, "inconsistent-plan", "no longer applies")
}

func TestTurningFirstAidOnReleasesNoBacklog(t *testing.T) {
	w := newWorld(t)
	issue, unshown := w.file(lowerCased), w.file("Provider produced inconsistent final plan, see the gist.")
	w.expect(issue, "inconsistent-plan", "")
	w.calls()
	w.configure("first_aid: true")
	issue.Comment("reporter", "Any update?")
	unshown.Edit("reporter", "Provider produced inconsistent final plan, see the gist. Thanks!")
	w.settle()
	w.expectNoWrites()
}

func TestTheDashboardShowsFirstAidWithTheSettingOff(t *testing.T) {
	w := newWorld(t)
	issue := w.file("It worked with version 6.0.0 of the provider.\n\n" + withVersion + lowerCased)
	w.expect(issue, "inconsistent-plan", "")
	v := w.signIn("maintainer")
	v.expectPage(v.get(pageOf(issue)), http.StatusOK, "First aid", "terraform untaint", "orked in 6.0.0, fails in 6.1.0")
}
