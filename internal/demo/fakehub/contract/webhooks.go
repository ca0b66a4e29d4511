package contract

import (
	"errors"
	"strings"

	"github.com/go-json-experiment/json"
)

// CheckDelivery says how a webhook's payload departs from the contract.
func (c *Contract) CheckDelivery(event string, payload []byte) error {
	var header struct {
		Action string `json:"action"`
	}
	if err := json.Unmarshal(payload, &header); err != nil {
		return within("the delivery "+event, err)
	}
	// The description has names such as "push" and "issue-comment-created".
	name := strings.ReplaceAll(strings.TrimSuffix(event+"-"+header.Action, "-"), "_", "-")
	return within("the delivery "+name, c.checkPayload(name, payload))
}

func (c *Contract) checkPayload(name string, payload []byte) error {
	d, err := c.webhooks()
	if err != nil {
		return err
	}
	raw, documented := d.Webhooks[name]["post"]
	if !documented {
		return errors.New("GitHub documents no such event")
	}
	op, err := d.operation(name, raw)
	if err != nil {
		return err
	}
	return d.validator.check(name, op.RequestBody.Content.JSON.Schema, anyFields, payload)
}
