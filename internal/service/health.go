package service

import (
	"context"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/dejaplan/dejaplan/internal/jobs"
	"github.com/dejaplan/dejaplan/internal/store"
)

// health reads its metrics from the database, so every replica gives the same.
// None has a label that could name a repository.
type health struct {
	db store.DB

	// Anyone may ask, so an answer is kept for a moment.
	mu     sync.Mutex
	readAt time.Time
	state  store.Health
	depths []jobs.Depth
	err    error
}

func (h *health) read() (store.Health, []jobs.Depth, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if time.Since(h.readAt) > 2*time.Second {
		ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
		defer cancel()
		h.state, h.err = h.db.Health(ctx)
		if h.err == nil {
			h.depths, h.err = h.db.Jobs().Depths(ctx)
		}
		h.readAt = time.Now()
	}
	return h.state, h.depths, h.err
}

// Describe implements prometheus.Collector. Describing nothing leaves it unchecked.
func (*health) Describe(chan<- *prometheus.Desc) {}

// Collect implements prometheus.Collector.
func (h *health) Collect(metrics chan<- prometheus.Metric) {
	gauge := func(name, help string, value float64, labels prometheus.Labels) {
		metrics <- prometheus.MustNewConstMetric(prometheus.NewDesc("dejaplan_"+name, help, nil, labels), prometheus.GaugeValue, value)
	}
	oneIf := map[bool]float64{true: 1}

	state, depths, err := h.read()
	gauge("database_up", "Whether the database answered.", oneIf[err == nil], nil)
	if err != nil {
		return
	}
	var lastDelivery float64
	if state.LastDelivery != nil {
		lastDelivery = float64(state.LastDelivery.Unix())
	}
	gauge("last_delivery_timestamp_seconds", "When a delivery was last received, or 0.", lastDelivery, nil)
	gauge("missed_deliveries", "Deliveries that failed and have yet to be recovered.", float64(state.MissedDeliveries), nil)
	gauge("rate_limit_left_ratio", "The least share of its rate limit that any installation has left.", state.RateLimitLeft, nil)
	gauge("rate_limited_installations", "Installations that GitHub has told to wait.", float64(state.Limited), nil)
	gauge("catalog_rejected", "Whether the latest commit of CATALOG_REPO is not in force.", oneIf[state.CatalogRejected], nil)
	gauge("writes_paused", "Whether the operator has stopped all writes.", oneIf[state.Paused], nil)
	for _, d := range depths {
		queue := prometheus.Labels{"queue": d.Queue}
		gauge("jobs_pending", "Jobs that have yet to finish.", float64(d.Pending), queue)
		gauge("jobs_failed", "Jobs whose latest attempt failed.", float64(d.Failed), queue)
		gauge("jobs_overdue_seconds", "How long the most overdue job has waited for a worker.", d.Overdue.Seconds(), queue)
	}
}
