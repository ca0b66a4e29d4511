package webhook

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

// A body has to be read whole before its signature can be checked, so anyone can
// make the service hold one. These bound how much it holds, and for how long.
const (
	// Nearly every delivery is small. Those need no room.
	smallBody = 64 << 10
	// room is for all of the larger ones together.
	room     = 2 * MaxBody
	readTime = 10 * time.Second // GitHub has given up by then.
)

var errNoRoom = errors.New("too many large deliveries are being read; redeliver this later")

type bodies struct {
	small sync.Pool
	room  *semaphore.Weighted
}

func newBodies() *bodies {
	return &bodies{small: sync.Pool{New: func() any { return new(bytes.Buffer) }}, room: semaphore.NewWeighted(room)}
}

// read returns a request's body, which may be used until it is released.
func (b *bodies) read(w http.ResponseWriter, r *http.Request) (body []byte, release func(), err error) {
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(readTime)) // The server has a later one anyway.
	buffer, _ := b.small.Get().(*bytes.Buffer)
	buffer.Reset()
	buffer.Grow(int(min(max(r.ContentLength, 0), smallBody)) + bytes.MinRead)
	putBack := func() { b.small.Put(buffer) }
	if _, err := buffer.ReadFrom(io.LimitReader(r.Body, smallBody)); err != nil || buffer.Len() < smallBody {
		return buffer.Bytes(), putBack, err
	}
	defer putBack()

	// Room is claimed as the bytes arrive, so a client holds little more than it has sent.
	var held int64
	release = func() { b.room.Release(held) }
	rest := http.MaxBytesReader(w, r.Body, MaxBody-smallBody)
	body = slices.Clip(buffer.Bytes())
	for err == nil {
		if len(body) == cap(body) {
			size := min(2*int64(len(body)), MaxBody+1)
			if !b.room.TryAcquire(size) {
				return nil, release, errNoRoom
			}
			body = append(make([]byte, 0, size), body...)
			release()
			held = size
		}
		var n int
		n, err = rest.Read(body[len(body):cap(body)])
		body = body[:len(body)+n]
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return body, release, err
}
