package webhook

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

// A body has to be read whole before its signature can be checked, so anyone can
// make the service hold one. These bound how much it holds, and for how long.
const (
	// Nearly every delivery is small. Those are never kept waiting by large ones.
	smallBody = 64 << 10
	// room is for all of the larger ones together.
	room     = 2 * MaxBody
	roomWait = 3 * time.Second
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
	putBack := func() { b.small.Put(buffer) }
	// The start is read before room is claimed, so a client must send it to hold any.
	if _, err := buffer.ReadFrom(io.LimitReader(r.Body, smallBody)); err != nil || buffer.Len() < smallBody {
		return buffer.Bytes(), putBack, err
	}
	defer putBack()

	size := r.ContentLength
	if size < 0 {
		size = MaxBody
	}
	ctx, cancel := context.WithTimeout(r.Context(), roomWait)
	defer cancel()
	if b.room.Acquire(ctx, size) != nil {
		return nil, func() {}, errNoRoom
	}
	whole := bytes.NewBuffer(append(make([]byte, 0, size+bytes.MinRead), buffer.Bytes()...))
	_, err = whole.ReadFrom(http.MaxBytesReader(w, r.Body, MaxBody-smallBody))
	return whole.Bytes(), func() { b.room.Release(size) }, err
}
