package system_test

import (
	"fmt"
	"io"
	"math"
	"net/http"
	"strings"
	"testing"

	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
	"github.com/dejaplan/dejaplan/internal/service"
)

// readiness returns the status and the text of /readyz.
func (w *world) readiness() string {
	w.Helper()
	req, err := http.NewRequestWithContext(w.Context(), http.MethodGet, w.url+"/readyz", nil)
	w.must(err)
	resp, err := http.DefaultClient.Do(req)
	w.must(err)
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	w.must(err)
	return fmt.Sprint(resp.StatusCode, " ", strings.TrimSpace(string(text)))
}

func TestReadyOnlyWhileDeliveriesCanBeStored(t *testing.T) {
	t.Parallel()
	for condition, want := range map[string]string{
		"disk_full":                 "503 the database cannot store deliveries: its disk is full",
		"read_only_sql_transaction": "503 the database cannot store deliveries: it is read-only",
		"io_error":                  "503 the database cannot store deliveries",
		// One delivery that can never be stored must not shut out the rest.
		"untranslatable_character": "200 ok",
	} {
		t.Run(condition, func(t *testing.T) {
			w := newWorld(t)
			w.exec(`
				CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ` + condition + `; END';
				CREATE TRIGGER refuse BEFORE INSERT ON deliveries FOR EACH ROW EXECUTE FUNCTION refuse()`)
			issue := w.repo.Open("reporter", "It fails", rt.Uncatalogued)
			delivery := w.hub.Take()[0]
			if err := delivery.Send(t.Context(), w.url+"/webhook"); !strings.Contains(fmt.Sprint(err), "503") {
				t.Errorf("the delivery: %v", err)
			}
			if got := w.readiness(); got != want {
				t.Errorf("/readyz gave %q, want %q", got, want)
			}

			// A replica that is not ready gets no deliveries, so it has to recover without one.
			w.exec(`DROP TRIGGER refuse ON deliveries`)
			w.await("the service to be ready", func() bool { return w.readiness() == "200 ok" })
			if stored := w.count(`SELECT count(*) FROM deliveries`); stored != 0 {
				t.Errorf("/readyz stored %d deliveries", stored)
			}
			w.send(delivery)
			w.settle()
			w.expect(issue, "inconsistent-plan", "")
		})
	}
}

func TestHugeHourlyCap(t *testing.T) {
	w := newWorld(t, func(c *service.Config) { c.Pace.HourlyCap = math.MaxInt })
	w.configure("mode: observe")
	held := w.file(rt.Uncatalogued)
	w.configure("")
	w.apply(w.choose(held)) // Bulk work has a share of its own.
	w.expect(held, "inconsistent-plan", "")
}
