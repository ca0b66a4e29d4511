package standin

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"path"
	"strconv"
)

// An Object is JSON that the Hub sends. The tests check each against GitHub's own schemas.
type Object = map[string]any

// Encode marshals one of the stand-in's own values, which cannot fail.
func Encode(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return data
}

// Decode reads JSON, and refuses fields that T does not have.
func Decode[T any](from io.Reader) (value T, ok bool) {
	decoder := json.NewDecoder(from)
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&value)
	return value, err == nil
}

// orNull returns nil in place of the zero value.
func orNull[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}

// A Handler answers a request, under the Hub's lock.
type Handler func(*http.Request) Answer

// An Answer is sent once the lock is free again.
type Answer struct {
	Status int
	Header http.Header
	Body   []byte
}

// Serve makes an HTTP handler of a Handler.
func (h *Hub) Serve(handle Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var a Answer
		h.Do(func() { a = handle(r) })
		a.Send(w)
	})
}

// Routes serves each of some handlers at its pattern.
func (h *Hub) Routes(handlers map[string]Handler) *http.ServeMux {
	mux := http.NewServeMux()
	for pattern, handle := range handlers {
		mux.Handle(pattern, h.Serve(handle))
	}
	return mux
}

// Send sends the answer.
func (a Answer) Send(w http.ResponseWriter) {
	maps.Copy(w.Header(), a.Header)
	w.WriteHeader(a.Status)
	_, _ = w.Write(a.Body) // The client may be gone, and that is its business.
}

func answerWith(status int, contentType string, body []byte) Answer {
	return Answer{status, http.Header{"Content-Type": {contentType + "; charset=utf-8"}}, body}
}

// Reply answers with JSON.
func Reply(status int, body any) Answer { return answerWith(status, "application/json", Encode(body)) }

// Refusal answers with an error, in the form that the API gives one.
func Refusal(status int, message string) Answer { return Reply(status, Object{"message": message}) }

// NotFound refuses a call for what is not there, or not for the caller to see.
func NotFound() Answer { return Refusal(http.StatusNotFound, "Not Found") }

// NoContent is the answer to a deletion.
func NoContent() Answer { return Answer{Status: http.StatusNoContent, Header: http.Header{}} }

// Invalid refuses a call for its body or its parameters.
func Invalid() Answer { return Refusal(http.StatusUnprocessableEntity, "Validation Failed") }

func redirect(status int, location string) Answer {
	return Answer{Status: status, Header: http.Header{"Location": {location}}}
}

// moved sends a call of the API on to another path.
func (h *Hub) moved(r *http.Request, path string) Answer {
	a := Refusal(http.StatusTemporaryRedirect, "Moved Permanently")
	if r.Method == http.MethodGet {
		a.Status = http.StatusMovedPermanently
	}
	a.Header.Set("Location", h.APIURL+path)
	return a
}

// PathNumber returns a number in a request's path, or 0 if it is none.
func PathNumber(r *http.Request, name string) int64 {
	n, _ := strconv.ParseInt(r.PathValue(name), 10, 64)
	return n
}

var (
	// cursors names the parameter that has the cursor, by the last word of a list's path.
	// Other lists have only page numbers.
	cursors = map[string]string{"issues": "after", "deliveries": "cursor"}
	// listKeys names the key under which a page is put, beside the list's total, by its route.
	listKeys = map[string]string{
		"GET /installation/repositories":                     "repositories",
		"GET /user/installations":                            "installations",
		"GET /user/installations/{id}/repositories":          "repositories",
		"GET /repos/{owner}/{repo}/commits/{sha}/check-runs": "check_runs",
	}
)

// Page answers with one page of a list. The way to the next is in the Link header;
// page numbers stop working at a depth of 10,000.
func Page[T any](h *Hub, r *http.Request, items []T, toJSON func(T) Object) Answer {
	query := r.URL.Query()
	size, err := strconv.Atoi(query.Get("per_page"))
	if err != nil || size < 1 {
		size = 30
	}
	size = min(size, 100)
	number, _ := strconv.Atoi(query.Get("page"))
	number = max(number, 1)

	start := (number - 1) * size
	cursorName := cursors[path.Base(r.URL.Path)]
	if cursor, err := base64.URLEncoding.DecodeString(query.Get(cursorName)); err == nil && len(cursor) > 0 {
		start, _ = strconv.Atoi(string(cursor))
	} else if number*size >= 10_000 {
		return Refusal(http.StatusUnprocessableEntity, "Pagination with the page parameter is not supported for large datasets")
	}
	start = min(max(start, 0), len(items))
	end := min(start+size, len(items))

	var body any = listOf(items[start:end], toJSON)
	if key := listKeys[r.Pattern]; key != "" {
		body = Object{"total_count": len(items), key: body}
	}
	a := Reply(http.StatusOK, body)
	if end < len(items) {
		if cursorName == "" {
			query.Set("page", strconv.Itoa(number+1))
		} else {
			query.Set(cursorName, base64.URLEncoding.EncodeToString([]byte(strconv.Itoa(end))))
		}
		a.Header.Set("Link", fmt.Sprintf(`<%s%s?%s>; rel="next"`, h.APIURL, r.URL.Path, query.Encode()))
	}
	return a
}

func listOf[T any](items []T, toJSON func(T) Object) []Object {
	list := make([]Object, len(items))
	for i, item := range items {
		list[i] = toJSON(item)
	}
	return list
}
