package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"time"

	"github.com/dejaplan/dejaplan/internal/demo/fakehub"
)

// relay delivers webhooks to either bot: late, out of order, twice or not at all.
func (s *storm) relay(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.hub.Posted():
		}
		for _, d := range s.hub.Take() {
			copies, failing := 1, false
			// A push that is never sent is only made up for after minutes.
			switch dice := s.intN(100); {
			case !s.raging.Load():
			case dice < 3 && d.Event != "push":
				copies = 0
				s.count("delivery never sent")
			case dice < 4:
				failing = true
				s.count("delivery failed")
			case dice < 20:
				copies = 2
				s.count("delivery repeated")
			}
			for range copies {
				s.send(ctx, d, failing)
			}
		}
	}
}

func (s *storm) send(ctx context.Context, d fakehub.Delivery, failing bool) {
	var delay time.Duration
	if s.raging.Load() && s.intN(4) == 0 {
		delay = time.Duration(s.intN(3000)) * time.Millisecond
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inFlight++
	s.background.Go(func() {
		time.Sleep(delay)
		address := s.bots[s.intN(2)].Load().address
		if failing {
			address += "/elsewhere"
		}
		status := s.hub.Attempt(ctx, d, address)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.inFlight--
		if status/100 == 2 {
			s.accepted[d.GUID] = true
		}
	})
}

// A postFault is what can befall the post of a comment.
type postFault string

const (
	killAfterPost postFault = "kill -9 just after a post"
	lateLanding   postFault = "post that lands after its time-out"
	lostAnswer    postFault = "post whose answer is lost"
)

func (s *storm) strikePost(f postFault) func() {
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.due = append(s.due, f)
	}
}

func (s *storm) nextPostFault() (f postFault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.due) > 0 {
		f, s.due = s.due[0], s.due[1:]
		if f == lateLanding {
			s.landing.Add(1)
		}
	} else if s.random.IntN(50) == 0 {
		f = lostAnswer
	}
	return f
}

func (s *storm) intercept(w http.ResponseWriter, r *http.Request, api http.Handler) {
	path := r.URL.Path + "/"
	switch {
	case s.throttled.Load() && strings.HasPrefix(path, "/repos/"+s.trackers[0].name+"/"):
		fakehub.Refuse(http.StatusForbidden, "You have exceeded a secondary rate limit", "Retry-After", "20")(w, r, api)
	case strings.HasPrefix(path, fmt.Sprintf("/repos/%s/issues/%d/", chaosRepo(1), poisonous)):
		fakehub.Refuse(http.StatusInternalServerError, "Server Error")(w, r, api)
	case r.Method == http.MethodPost && strings.HasSuffix(path, "/comments/"):
		s.post(w, r, api)
	case !s.raging.Load():
		api.ServeHTTP(w, r)
	default:
		s.call(w, r, api)
	}
}

func (s *storm) call(w http.ResponseWriter, r *http.Request, api http.Handler) {
	status := []int{http.StatusForbidden, http.StatusTooManyRequests}[s.intN(2)]
	switch dice := s.intN(1000); {
	case dice < 30:
		s.count("5xx")
		fakehub.Refuse(http.StatusInternalServerError+s.intN(4), "Server Error")(w, r, api)
	case dice < 40:
		s.count("5xx after the effect")
		api.ServeHTTP(httptest.NewRecorder(), r)
		fakehub.Refuse(http.StatusBadGateway, "Bad Gateway")(w, r, api)
	case dice < 45:
		s.count(fmt.Sprint("secondary limit as ", status))
		fakehub.Refuse(status, "You have exceeded a secondary rate limit", "Retry-After", "1")(w, r, api)
	case dice < 50:
		s.count(fmt.Sprint("primary limit as ", status))
		fakehub.Refuse(status, "API rate limit exceeded", "X-Ratelimit-Remaining", "0", "X-Ratelimit-Reset", fmt.Sprint(time.Now().Unix()+1))(w, r, api)
	case dice < 51:
		s.count("time-out")
		_, _ = io.Copy(io.Discard, r.Body) // Only then does the server notice that the client has left.
		<-r.Context().Done()
	default:
		api.ServeHTTP(w, r)
	}
}

// Every run must have these events.
const (
	firstAidPost     = "post with first aid"
	lostNoticeAnswer = "notice whose answer is lost"
)

func (s *storm) post(w http.ResponseWriter, r *http.Request, api http.Handler) {
	var comment fakehub.Comment
	text, _ := io.ReadAll(r.Body) // One that is cut short is not JSON.
	if json.Unmarshal(text, &comment) != nil {
		return
	}
	r.Body = io.NopCloser(bytes.NewReader(text))
	if strings.Contains(comment.Body, "terraform untaint") {
		s.count(firstAidPost)
	}
	switch {
	// A bot that tried a notice again would do so after this, so it strikes even when the storm is over.
	case isNotice(comment) && s.notices.Add(1)%2 == 1:
		fakehub.LoseAnswer(func() { s.count(lostNoticeAnswer) })(w, r, api)
	case s.raging.Load():
		s.postInStorm(w, r, api, comment.Body)
	default:
		api.ServeHTTP(w, r)
	}
}

func (s *storm) postInStorm(w http.ResponseWriter, r *http.Request, api http.Handler, body string) {
	f := s.nextPostFault()
	switch f {
	case killAfterPost:
		// There is no telling which bot is waiting for the answer, so both die.
		fakehub.LoseAnswer(func() {
			s.replacing.Lock()
			s.bots[0].Load().kill()
			s.bots[1].Load().kill()
			s.count(string(f))
			s.background.Go(func() {
				defer s.replacing.Unlock()
				s.restart(0)
				s.restart(1)
			})
		})(w, r, api)
	case lateLanding:
		defer s.landing.Add(-1)
		// GitHub has let it in, so it lands even if its token expires meanwhile.
		path := strings.Split(r.URL.Path, "/")
		number, _ := strconv.Atoi(path[5])
		time.Sleep(22 * time.Second) // That is after the bot's first retries, and within POST_SETTLE_TIME.
		s.hub.Repo(path[2]+"/"+path[3]).Issue(number).Comment(fakehub.BotLogin, body)
		s.count(string(f))
	case lostAnswer:
		fakehub.LoseAnswer(func() { s.count(string(f)) })(w, r, api)
	default:
		s.call(w, r, api)
	}
}
