package admin

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/filefmt"
	"github.com/dejaplan/dejaplan/internal/github"
	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/store"
)

// A Problem is something that keeps the bot from working as it should. The bot is healthy
// if there is none. Its JSON form is public.
type Problem struct {
	Kind ProblemKind `json:"kind"`
	Repo string      `json:"repo,omitempty"`
	// Summary says what is wrong and what that stops, and Remedy what to do, in sentences.
	Summary string `json:"summary"`
	Remedy  string `json:"remedy"`
	// Detail is the error itself, and may have several lines.
	Detail string `json:"detail,omitempty"`
}

// Describe returns all of a problem but its remedy, as lines of text.
func (p Problem) Describe() string {
	text := strings.TrimSpace(p.Summary + "\n" + p.Detail)
	if p.Repo != "" {
		return p.Repo + ": " + text
	}
	return text
}

// Files returns the paths in Repo of the files that have mistakes.
func (p Problem) Files() []string { return filefmt.PathsIn(p.Detail) }

// A ProblemKind is what a problem is with.
type ProblemKind string

// The kinds of problem.
const (
	Deliveries  ProblemKind = "deliveries"
	Paused      ProblemKind = "paused"
	Suspended   ProblemKind = "suspended"
	BadCatalog  ProblemKind = "catalog"
	BadSettings ProblemKind = "settings"
	StuckImport ProblemKind = "import"
	FailedJobs  ProblemKind = "jobs"
	Stuck       ProblemKind = "stuck"
)

// Problems returns those of the whole service, of its catalog, and of some repositories.
// The dashboard, "bot status" and "bot doctor" all ask it, so they cannot disagree.
func Problems(ctx context.Context, db store.DB, signatures Catalog, repos []store.Repository) ([]Problem, error) {
	scope := store.ScopeOf(repos...)
	health, errHealth := db.Health(ctx)
	imports, errImports := db.Imports(ctx, scope)
	failed, errJobs := db.Jobs().FailedJobs(ctx, scope, MaxFailedJobs)

	stuck, errStuck := stuckWork(ctx, db, repos)
	problems := append([]Problem{}, deliveryProblems(health)...)
	if health.Paused {
		problems = append(problems, Problem{
			Kind: Paused, Summary: "The operator has stopped all writes, so no issue gets a label or a comment.", Remedy: `Run "bot resume".`,
		})
	}
	if signatures.Problem != "" {
		problems = append(problems, catalogProblem(signatures.Repository, "the catalog", signatures.Problem))
	}
	for _, repo := range repos {
		problems = append(problems, repositoryProblems(repo, imports)...)
	}
	problems = append(problems, stuck...)
	return append(problems, jobProblems(failed)...), errors.Join(errHealth, errImports, errJobs, errStuck)
}

// AllProblems returns the problems in every repository.
func AllProblems(ctx context.Context, db store.DB) ([]Problem, error) {
	signatures, errCatalog := LoadCatalog(ctx, db)
	repos, err := db.Repositories(ctx, 0)
	if err := errors.Join(errCatalog, err); err != nil {
		return nil, err
	}
	return Problems(ctx, db, signatures, repos)
}

// refusalLasts bounds how long a stranger's bad request can pass for a problem. A wrong
// secret outlasts it, as deliveries that GitHub lists as failed.
const refusalLasts = time.Hour

func deliveryProblems(h store.Health) []Problem {
	lastGood, refused := "No good one is on record.", h.LastRefusal != nil && time.Since(*h.LastRefusal) < refusalLasts
	if h.LastDelivery != nil {
		lastGood = "The last good one came at " + clock(*h.LastDelivery) + "."
		refused = refused && h.LastRefusal.After(*h.LastDelivery)
	}
	switch {
	case refused:
		return []Problem{{
			Kind: Deliveries, Summary: "Webhook deliveries are being refused for a wrong signature, so Dejaplan does not hear of new issues. " + lastGood,
			Remedy: "Set GITHUB_WEBHOOK_SECRET to the webhook secret on the App's settings page. " +
				"If Recent Deliveries there shows no failure, someone else sent the request, and nothing needs doing.",
		}}
	case h.MissedDeliveries > 0:
		return []Problem{{
			Kind: Deliveries, Summary: "GitHub lists webhook deliveries that failed and have not arrived since, so Dejaplan may have missed issues. " + lastGood,
			Remedy: `Dejaplan asks for them again by itself. If this lasts, check GITHUB_WEBHOOK_SECRET and the webhook's address with "bot doctor".`,
		}}
	}
	return nil
}

func catalogProblem(repo, what, detail string) Problem {
	p := Problem{
		Kind: BadCatalog, Repo: repo, Detail: detail, Remedy: "Correct what the error names.",
		Summary: "No change to " + what + " takes effect, and the last good version stays in force.",
	}
	if len(p.Files()) > 0 {
		p.Remedy = "Correct or remove each file that has a mistake. Until then it blocks every later change."
	}
	return p
}

func repositoryProblems(repo store.Repository, imports []store.Import) (problems []Problem) {
	if repo.Suspended {
		problems = append(problems, Problem{
			Kind: Suspended, Repo: repo.Name, Summary: "The App is suspended, so it neither hears of issues nor writes to them.",
			Remedy: "An owner of the account can unsuspend it on GitHub, in the account's settings under GitHub Apps.",
		})
	}
	if repo.SettingsProblem != "" {
		inForce := "It has had no good version, so nothing is written: the defaults are"
		if repo.SettingsSource != nil {
			inForce = "Its last good version is"
		}
		problems = append(problems, Problem{
			Kind: BadSettings, Repo: repo.Name, Detail: repo.SettingsProblem, Remedy: "Correct what the error names. The next push to the default branch has the file read again.",
			Summary: fmt.Sprintf("The settings file cannot be used. %s in force, in %s mode.", inForce, repo.Settings().Mode),
		})
	}
	if repo.Own.Problem != "" {
		problems = append(problems, catalogProblem(repo.Name, "the repository's own known bugs", repo.Own.Problem))
	}
	for _, i := range imports {
		if i.RepositoryID == repo.ID && i.Problem != "" && !i.Finished() {
			problems = append(problems, Problem{
				Kind: StuckImport, Repo: repo.Name, Summary: "The import of old issues is stuck, so duplicates of them may be missed.",
				Remedy: Remedy(i.Problem), Detail: i.Problem,
			})
		}
	}
	return problems
}

// MaxFailedJobs is how many of the latest failures are looked at.
const MaxFailedJobs = 50

// jobProblems has one problem for each sort of failure in the last day, with its latest error.
func jobProblems(failed []jobs.FailedJob) (problems []Problem) {
	for _, job := range failed {
		sort := sortFailure(job.Error)
		if time.Since(job.FailedAt) < 24*time.Hour && !slices.ContainsFunc(problems, func(p Problem) bool { return p.Summary == sort.summary }) {
			problems = append(problems, Problem{FailedJobs, job.Repo, sort.summary, sort.remedy, job.Kind + ": " + job.Error})
		}
	}
	return problems
}

type failureSort struct{ summary, remedy string }

var refusals = map[int]failureSort{
	http.StatusUnauthorized: {
		"A job has failed because GitHub does not accept the App's key. Until it does, Dejaplan can read and write nothing.",
		`Check GITHUB_APP_ID, the private key and the server's clock with "bot doctor". The jobs are then tried again by themselves.`,
	},
	http.StatusForbidden: {
		"A job has failed because GitHub denies the App a permission. Labels, comments or checks that need it are not written.",
		`"bot doctor" names the permission. Grant it on the App's settings page, accept that on the installation, and then retry the job.`,
	},
}

// sortFailure goes by an error's text, which is all that the queue keeps of it.
func sortFailure(text string) failureSort {
	for status, sort := range refusals {
		if strings.Contains(text, (&github.Error{Status: status}).Error()) {
			return sort
		}
	}
	return failureSort{"A job has failed, so its work is not done yet.", "It is tried again by itself for a while. If it has been given up, retry it on the dashboard's Status page."}
}

// Remedy says what to do about a job's error.
func Remedy(errorText string) string { return sortFailure(errorText).remedy }

// NeedsRemedy reports whether a job that failed with an error would fail again until a person steps in.
func NeedsRemedy(errorText string) bool { return sortFailure(errorText) != sortFailure("") }
