package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dustin/go-humanize"

	"github.com/goccy/go-yaml"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
	"github.com/dejaplan/dejaplan/internal/demo/fakehub/hubtest"
	"github.com/dejaplan/dejaplan/internal/embedded/pgtest"
	"github.com/dejaplan/dejaplan/internal/needs"
	rt "github.com/dejaplan/dejaplan/internal/report/reporttest"
)

const checkout = "../../"

// instruction returns what follows a word at the start of a line of a file.
func instruction(t *testing.T, file, word string) string {
	t.Helper()
	text, err := os.ReadFile(checkout + file)
	must(t, err)
	m := regexp.MustCompile(`(?m)^` + word + `(.*)$`).FindSubmatch(text)
	if m == nil {
		t.Fatalf("%s has no %s", file, word)
	}
	return string(m[1])
}

// A deployment is the bot as a manifest would start it. Only what a container or
// another machine would supply is replaced: the port, the root of its folders and
// the database's address.
type deployment struct {
	*testing.T

	hub  *fakehub.Hub
	root string
	env  map[string]string
	args []string
}

func newDeployment(t *testing.T, assignments string, args ...string) *deployment {
	t.Helper()
	d := &deployment{t, hubtest.New(t), t.TempDir(), map[string]string{}, args}
	for assignment := range strings.FieldsSeq(assignments) {
		name, value, _ := strings.Cut(assignment, "=")
		d.env[name] = value
	}
	return d
}

func fromImage(t *testing.T) *deployment {
	t.Helper()
	var args []string
	must(t, json.Unmarshal([]byte(instruction(t, "Dockerfile", "CMD ")), &args))
	return newDeployment(t, instruction(t, "Dockerfile", "ENV "), args...)
}

func (d *deployment) app() map[string]string {
	app := map[string]string{}
	for _, setting := range d.hub.Settings() {
		name, value, _ := strings.Cut(setting, "=")
		app[name] = value
	}
	return app
}

// mount puts the App's files in a folder, behind links, as Kubernetes does.
func (d *deployment) mount(dir string) {
	dir = filepath.Join(d.root, dir)
	must(d.T, os.MkdirAll(filepath.Join(dir, "..data"), 0o700))
	for name, value := range d.app() {
		must(d.T, os.WriteFile(filepath.Join(dir, "..data", name), []byte(value), 0o400))
		must(d.T, os.Symlink("..data/"+name, filepath.Join(dir, name)))
	}
}

func (d *deployment) start(announcement string) (env []string) {
	d.env["LISTEN_ADDR"] = freeAddress(d.T)
	for name, value := range d.env {
		if strings.HasPrefix(value, "/") {
			value = filepath.Join(d.root, value)
		}
		env = append(env, name+"="+value)
	}
	launch(d.T, "bot", announcement, append(env, "PATH="+os.Getenv("PATH")), d.args...)
	return env
}

// expectTriage starts the bot, and has it label an issue.
func (d *deployment) expectTriage(probes ...string) (env []string) {
	env = d.start(`"webhook":"([^"]+)"`)
	site := "http://" + d.env["LISTEN_ADDR"]
	issue := d.hub.Install().AddRepo("acme/provider").Open("reporter", "It fails", rt.Uncatalogued)
	deliverTwice(d.T, d.hub.Take(), site+"/webhook")
	await(d.T, "the label", func() bool { return len(issue.State().Labels) > 0 })
	for _, path := range probes {
		if status, _ := fetch(d.T, site+path); status != http.StatusOK {
			d.Errorf("%s answers %d", path, status)
		}
	}
	return env
}

func TestCompose(t *testing.T) {
	t.Parallel()
	needs.Program(t, "docker-compose")
	database, err := url.Parse(pgtest.New(t))
	must(t, err)
	password, _ := database.User.Password()
	compose := func(withApp bool) *deployment {
		d, env := fromImage(t), []string{"POSTGRES_PASSWORD=" + cmp.Or(password, "unused")}
		for name, value := range d.app() {
			if withApp {
				env = append(env, name+"="+value)
			}
		}
		var file struct {
			Services map[string]struct {
				Environment map[string]*string
				Volumes     []struct{ Target string }
			}
		}
		must(t, json.Unmarshal([]byte(output(t, env, "docker-compose", "--file", checkout+"deploy/compose.yaml", "--env-file", os.DevNull, "config", "--format", "json")), &file))
		for name, value := range file.Services["bot"].Environment {
			if value != nil {
				d.env[name] = *value
			}
		}
		if user := *file.Services["postgres"].Environment["POSTGRES_USER"]; d.env["DATABASE_URL"] != "postgres://"+user+"@postgres/"+user ||
			file.Services["bot"].Volumes[0].Target != d.env["DATA_DIR"] {
			t.Errorf("the services do not fit together: %+v", d.env)
		}
		withoutPassword := *database
		withoutPassword.User = url.User(database.User.Username())
		d.env["DATABASE_URL"] = withoutPassword.String()
		return d
	}
	compose(false).start(`(http\S+/setup\S+)`)

	var check []string
	must(t, json.Unmarshal([]byte(instruction(t, "Dockerfile", "HEALTHCHECK .* CMD ")), &check))
	output(t, compose(true).expectTriage(), filepath.Base(check[0]), check[1:]...)
}

func TestHelmChart(t *testing.T) {
	t.Parallel()
	needs.Program(t, "helm")
	values := []string{checkout + "deploy/helm/dejaplan", "--set", "image.repository=example.com/bot,image.tag=v1,ingress.host=bot.example.com,env.HOURLY_WRITE_CAP=100"}
	output(t, nil, "helm", append([]string{"lint", "--strict"}, values...)...)

	type probe struct {
		HTTPGet struct{ Path string } `yaml:"httpGet"`
	}
	type container struct {
		Args []string
		Env  []struct {
			Name, Value string
			From        struct {
				Secret struct{ Key string } `yaml:"secretKeyRef"`
			} `yaml:"valueFrom"`
		}
		Mounts []struct {
			Path string `yaml:"mountPath"`
		} `yaml:"volumeMounts"`
		Liveness  probe `yaml:"livenessProbe"`
		Readiness probe `yaml:"readinessProbe"`
	}
	objects := map[string][]container{}
	for text := range strings.SplitSeq(strings.TrimPrefix(output(t, nil, "helm", append([]string{"template"}, values...)...), "---\n"), "\n---\n") {
		var object struct {
			Kind string
			Spec struct {
				Template struct {
					Spec struct{ Containers []container }
				}
			}
		}
		must(t, yaml.Unmarshal([]byte(text), &object))
		objects[object.Kind] = object.Spec.Template.Spec.Containers
	}
	if kinds := fmt.Sprint(slices.Sorted(maps.Keys(objects))); kinds != "[Deployment Ingress PodDisruptionBudget Service]" {
		t.Fatalf("the chart has %s", kinds)
	}

	d, bot := fromImage(t), objects["Deployment"][0]
	for _, setting := range bot.Env {
		d.env[setting.Name] = setting.Value
		if setting.From.Secret.Key == "DATABASE_URL" {
			d.env[setting.Name] = pgtest.New(t)
		}
	}
	d.args = bot.Args
	if d.env["PUBLIC_URL"] != "https://bot.example.com" || d.env["HOURLY_WRITE_CAP"] != "100" {
		t.Errorf("the settings are %v", d.env)
	}
	d.mount(bot.Mounts[0].Path)
	d.expectTriage(bot.Liveness.HTTPGet.Path, bot.Readiness.HTTPGet.Path)
}

func TestChartsMemoryLimitIsAboveTheServicesOwn(t *testing.T) {
	t.Parallel()
	limit := regexp.MustCompile(`memory: (\w+)`).FindStringSubmatch(instruction(t, "deploy/helm/dejaplan/values.yaml", "  limits:"))[1]
	bytes, err := humanize.ParseBytes(limit)
	if err != nil || bytes < memoryLimit*3/2 {
		t.Errorf("the chart's limit is %s (%v), and the service's own %s", limit, err, humanize.IBytes(memoryLimit))
	}
}

func TestSystemdUnit(t *testing.T) {
	t.Parallel()
	const unit = "deploy/systemd/dejaplan.service"
	d := newDeployment(t, instruction(t, unit, "Environment="), strings.Fields(instruction(t, unit, "ExecStart="))[1:]...)
	d.mount("/var/lib/" + instruction(t, unit, "StateDirectory=") + "/app")
	d.expectTriage("/readyz")
}

func TestAlerts(t *testing.T) {
	t.Parallel()
	needs.Program(t, "promtool")
	output(t, nil, "promtool", "test", "rules", checkout+"deploy/prometheus/alerts_test.yml")

	hub := hubtest.New(t)
	bot := serve(t, hub, "DATABASE_URL="+pgtest.New(t))
	issue := hub.Install().AddRepo("acme/unannounced").Open("reporter", "It fails", rt.Uncatalogued)
	deliverTwice(t, hub.Take(), bot.address)
	await(t, "the label", func() bool { return len(issue.State().Labels) > 0 })
	_, metrics := fetch(t, strings.Replace(bot.address, "/webhook", "/metrics", 1))
	rules, err := os.ReadFile(checkout + "deploy/prometheus/alerts.yml")
	must(t, err)
	for _, name := range regexp.MustCompile(`dejaplan_\w+`).FindAllString(string(rules), -1) {
		if !strings.Contains(metrics, "# TYPE "+name+" ") {
			t.Errorf("the alerts use %s, which the service does not give", name)
		}
	}
	if strings.Contains(metrics, "acme") || !regexp.MustCompile(`\ndejaplan_last_delivery_timestamp_seconds [1-9]`).MatchString(metrics) {
		t.Errorf("got the metrics:\n%s", metrics)
	}
}

func TestWorkflows(t *testing.T) {
	t.Parallel()
	needs.Program(t, "actionlint")
	workflows, err := filepath.Glob(checkout + ".github/workflows/*.yml")
	must(t, err)
	output(t, nil, "actionlint", workflows...)
}
