package trace

import (
	"cmp"
	"regexp"
	"strings"
)

// A reader follows the words of a text from trace to trace.
type reader struct {
	found   []Trace
	current Trace
	// fallback is the message of a trace that has none.
	fallback string
	inTest   bool
	// left is how many more bytes are read word by word.
	left  int
	stack stackState
	// prefix is the plugin that the line's log prefix names.
	prefix string
	// wrapped is set if the last line ended in the message.
	wrapped bool
	// held is the last word of the last line, if a terminal may have broken it in two.
	held string
}

// A stackState says what the frames that come next belong to.
type stackState uint8

const (
	noGoroutine stackState = iota // no goroutine has been named, so they are taken for the one that failed
	inFailed                      // the one that failed
	inOther                       // one that was waiting; the one that failed may yet come
	done                          // anything after the one that failed
)

// markup is what Markdown and quoting leave on a word.
const markup = "`*\"'"

func (r *reader) readLine(line string) {
	r.left -= len(line)
	r.prefix = ""
	if r.wrapped {
		r.current.Wrapped = line[:min(len(line), maxWord)]
		r.wrapped = false
	}
	word, rest := nextWord(line)
	word = r.mend(word, rest)
	for word != "" {
		word, rest = nextWord(r.readWord(word, rest))
	}
	// A fence ends a trace, or the reporter's next words could pass for a frame.
	if strings.HasSuffix(line, "```") && len(r.current.Frames) > 0 {
		r.finish()
	}
}

func nextWord(text string) (word, rest string) {
	for word == "" && text != "" {
		end := strings.IndexAny(text, " \t")
		if end < 0 {
			end = len(text)
		}
		word = strings.Trim(strings.TrimPrefix(text[:end], `\t`), markup)
		text = strings.TrimLeft(text[end:], " \t")
	}
	return word, text
}

// mend joins the first word of a line to the last of the line before, if the two are one.
func (r *reader) mend(word, rest string) string {
	held := r.held
	r.held = ""
	if held == "" || len(held)+len(word) > maxWord {
		return word
	}
	last := r.lastFrame()
	var trial Frame
	if trial.setLocation(held) {
		if strings.Trim(word, "0123456789") == "" && (rest == "" || rest[0] == '+') { // The break is in the line's number.
			last.setLocation(held + word)
		}
		return word
	}
	isLocation := trial.setLocation(held + word)
	// Some reporters take the arguments out, and the function is then only known by the location below it.
	if f, isFunction := parseFunction(held); isFunction && isLocation && last.Path != "" {
		r.addFrame(f)
		return word
	}
	if _, isCall := parseCall(held + word); isCall || isLocation || rest == "" {
		return held + word
	}
	return word
}

var (
	goroutine = regexp.MustCompile(`^\d+ (?:\w+=\w+ )*\[(\w+)`)
	plugin    = regexp.MustCompile(`^(?:plugin\.|provider\.)?(terraform-provider-[\w.+-]+):?$`)
)

// readWord takes in one word of a line, and returns what is still to be read of the rest.
func (r *reader) readWord(word, rest string) string {
	switch {
	case len(word) > maxWord:
		r.readFrame(word[:maxWord], rest)
	case word == "Stack" && strings.HasPrefix(rest, "trace from the "):
		r.finish()
		r.left = reach
		name, _ := nextWord(strings.TrimPrefix(rest, "trace from the "))
		r.current.Plugin = pluginIn(name)
	case word == "panic:":
		return r.readMessage(rest)
	case word == "fatal" && strings.HasPrefix(rest, "error:"):
		return r.readMessage(strings.TrimPrefix(rest, "error:"))
	case word == "goroutine":
		r.readGoroutine(rest[:min(len(rest), maxWord)])
	case word == "created" && strings.HasPrefix(rest, "by ") && len(r.current.Frames) > 0:
		r.stack = done
	case strings.HasPrefix(word, "addr=0x") && r.current.Address == "":
		r.current.Address = strings.TrimPrefix(word, "addr=")
	case pluginIn(word) != "" && (strings.HasSuffix(word, ":") || strings.HasPrefix(word, "p")):
		r.prefix = pluginIn(word)
	default:
		r.readFrame(word, rest)
	}
	return rest
}

func pluginIn(word string) string {
	if len(word) > maxWord || !strings.Contains(word, "terraform-provider-") {
		return ""
	}
	if m := plugin.FindStringSubmatch(word); m != nil {
		return m[1]
	}
	return ""
}

// afterMessage matches what follows a message whose line break was lost.
var afterMessage = regexp.MustCompile(`\[signal |goroutine \d+ `)

// readMessage starts a trace, unless the one under way has no frames yet. That is so after a heading, and after
// a reporter's "here is the panic:".
func (r *reader) readMessage(text string) (rest string) {
	if len(r.current.Frames) > 0 || r.stack != noGoroutine {
		r.finish()
	}
	r.left = reach
	message := text[:min(len(text), maxWord)]
	if at := afterMessage.FindStringIndex(message); at != nil {
		message = message[:at[0]]
	}
	rest = text[len(message):]
	// The first "panic:" on a line may be the reporter's.
	if _, inner, repeated := strings.Cut(message, " panic: "); repeated {
		message = inner
	}
	r.current.Message = strings.Trim(message, markup+" ")
	r.current.Wrapped, r.current.Address = "", ""
	r.wrapped = rest == ""
	return rest
}

// readGoroutine reads what follows the word in "goroutine 31 [running]:". After a fatal error Go
// prints them all. The one that failed is running or, if the fault is in C, is the first and in a call to that.
func (r *reader) readGoroutine(text string) {
	m := goroutine.FindStringSubmatch(text)
	switch {
	case m == nil, r.stack == done:
	case r.stack == inFailed && len(r.current.Frames) > 0:
		r.stack = done
	case m[1] == "running", m[1] == "syscall" && r.stack == noGoroutine:
		r.stack, r.left = inFailed, reach
		r.current.Frames = nil // They were those of the runtime's own stack.
	default:
		r.stack, r.current.Frames = inOther, nil
	}
}

func (r *reader) readFrame(word, rest string) {
	if r.stack == inOther || r.stack == done || r.left <= 0 {
		return
	}
	if f, isCall := parseCall(word); isCall {
		r.addFrame(f)
		return
	}
	last := r.lastFrame()
	located := last.Path == "" && last.setLocation(word)
	if last.Path != "" && last.Offset == 0 && word[0] == '+' {
		last.setOffset(word)
	}
	// Of other words, only the start of a path is worth keeping for the next line.
	if rest == "" && (located || strings.Contains(word, "/") && !new(Frame).setLocation(word)) {
		r.held = word
	}
}

// lastFrame returns the frame that a location would belong to. Before the first, that is one which nobody sees.
func (r *reader) lastFrame() *Frame {
	if len(r.current.Frames) == 0 {
		return &Frame{Path: "none"}
	}
	return &r.current.Frames[len(r.current.Frames)-1]
}

func (r *reader) addFrame(f Frame) {
	r.current.Plugin = cmp.Or(r.current.Plugin, r.prefix)
	r.current.Frames = append(r.current.Frames, f)
	if len(r.current.Frames) > MaxFrames {
		r.current.Frames, r.stack = r.current.Frames[:MaxFrames], done
	}
}

// finish keeps the trace under way, if it has frames. Calls that a reporter names in prose have
// neither a goroutine nor a location.
func (r *reader) finish() {
	t := r.current
	if len(t.Frames) > 0 && (r.stack != noGoroutine || t.Frames[0].Path != "" || strings.Contains(t.Frames[0].Package, "/")) {
		t.Message, t.InTest = cmp.Or(t.Message, r.fallback), r.inTest
		r.found = append(r.found, t)
	}
	r.current, r.stack, r.left, r.held = Trace{}, noGoroutine, 0, ""
}
