package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/dejaplan/dejaplan/internal/demo/standin"
)

const (
	connections  = 16
	deliverySize = 16 << 10
	// numberMark stands where each delivery's own number goes, and is as long.
	numberMark = "987654321"
)

// deliveries returns payloads that are shaped like GitHub's: the issue, and many
// addresses that nobody reads. A tenth of the issues have a diagnostic.
func deliveries(installationID, repoID int64) [][]byte {
	type object = standin.Object
	padded := func(o object, fields int) object {
		for i := range fields {
			o[fmt.Sprintf("resource%d_url", i)] = fmt.Sprintf("https://api.github.com/repos/%s/resource%d{/id}", repoName, i)
		}
		return o
	}
	account := func() object {
		return padded(object{"login": "reporter", "id": 7, "type": "User", "site_admin": false}, 14)
	}
	payloads := make([][]byte, 1000)
	for n := range payloads {
		now := time.Now().UTC().Format(time.RFC3339)
		event := object{
			"action": "opened", "sender": account(), "installation": object{"id": installationID},
			"repository": padded(object{"id": repoID, "name": "terraform-provider-google", "full_name": repoName, "owner": account(), "default_branch": "main"}, 60),
			"issue": padded(object{
				"id": json.Number(numberMark), "number": json.Number(numberMark), "title": "It fails", "body": issueBody(n), "user": account(),
				"state": "open", "labels": []string{}, "comments": 0, "created_at": now, "updated_at": now,
			}, 8),
		}
		for fields := 0; len(payloads[n]) < deliverySize; fields++ {
			event["organization"] = padded(object{}, fields)
			payloads[n] = standin.Encode(event)
		}
	}
	return payloads
}

// lastNumber makes every delivery of a run a distinct issue.
var lastNumber atomic.Int64

// A request is a delivery, in the parts that are sent. All but the first are shared with other requests.
type request = net.Buffers

// mostPerSecond is more than either server can take.
const mostPerSecond = 15_000

// sign returns enough requests for some time. That is done ahead, since it would otherwise
// take a share of the processor from the bot and PostgreSQL, and none from Probot, which leaves a core free.
func sign(address, path, secret string, payloads [][]byte, length time.Duration) []request {
	requests := make([]request, int(length.Seconds()*mostPerSecond))
	for i := range requests {
		n := lastNumber.Add(1)
		number := strconv.AppendInt(nil, 100_000_000+n, 10)
		parts := bytes.Split(payloads[int(n)%len(payloads)], []byte(numberMark))
		d := standin.Sign(secret, "issues", bytes.Join(parts, number))
		requests[i] = request{fmt.Appendf(nil, "POST %s HTTP/1.1\r\nHost: %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\n"+
			"X-GitHub-Event: issues\r\nX-GitHub-Delivery: %s\r\nX-Hub-Signature-256: %s\r\n\r\n", path, address, len(d.Payload), d.GUID, d.Signature), parts[0]}
		for _, part := range parts[1:] {
			requests[i] = append(requests[i], number, part)
		}
	}
	return requests
}

// deliver keeps every connection busy for a time, and returns how long each answer took. It fails on any but 2xx.
func deliver(ctx context.Context, address string, requests []request, length time.Duration) ([]time.Duration, error) {
	var clients errgroup.Group
	var next atomic.Int64
	waits, began := make([][]time.Duration, connections), time.Now()
	for i := range connections {
		clients.Go(func() error {
			conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
			if err != nil {
				return err
			}
			defer conn.Close()
			answers := bufio.NewReader(conn)
			for time.Since(began) < length && ctx.Err() == nil {
				n := int(next.Add(1))
				if n >= len(requests) {
					return errors.New("the server took all the deliveries that were signed; raise mostPerSecond")
				}
				sent := time.Now()
				if err := exchange(conn, answers, requests[n]); err != nil {
					return err
				}
				waits[i] = append(waits[i], time.Since(sent))
			}
			return ctx.Err()
		})
	}
	err := clients.Wait()
	return slices.Concat(waits...), err
}

func exchange(conn net.Conn, answers *bufio.Reader, r request) error {
	if _, err := r.WriteTo(conn); err != nil {
		return err
	}
	resp, err := http.ReadResponse(answers, nil)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	if resp.StatusCode/100 != 2 {
		return fmt.Errorf("a delivery was answered with %s: %s", resp.Status, text)
	}
	return err
}
