package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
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

// deliver keeps every connection busy for a time, and returns how long each answer took. It fails on any but 2xx.
func deliver(ctx context.Context, address, path, secret string, payloads [][]byte, length time.Duration) ([]time.Duration, error) {
	var clients errgroup.Group
	waits, began := make([][]time.Duration, connections), time.Now()
	for i := range connections {
		clients.Go(func() error {
			conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
			if err != nil {
				return err
			}
			defer conn.Close()
			answers := bufio.NewReader(conn)
			var request []byte
			for time.Since(began) < length && ctx.Err() == nil {
				n := lastNumber.Add(1)
				number := strconv.AppendInt(nil, 100_000_000+n, 10)
				d := standin.Sign(secret, "issues", bytes.ReplaceAll(payloads[int(n)%len(payloads)], []byte(numberMark), number))
				request = append(fmt.Appendf(request[:0], "POST %s HTTP/1.1\r\nHost: %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\n"+
					"X-GitHub-Event: issues\r\nX-GitHub-Delivery: %s\r\nX-Hub-Signature-256: %s\r\n\r\n", path, address, len(d.Payload), d.GUID, d.Signature), d.Payload...)
				sent := time.Now()
				if err := exchange(conn, answers, request); err != nil {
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

func exchange(conn net.Conn, answers *bufio.Reader, request []byte) error {
	if _, err := conn.Write(request); err != nil {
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
