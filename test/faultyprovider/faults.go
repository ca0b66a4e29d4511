package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

func change(s *string, f func(string) string) *string {
	if s == nil {
		return nil
	}
	return new(f(*s))
}

// apiFaults are what the API does to a thing as it stores it. The provider passes that on.
var apiFaults = map[string]func(*object){
	"lower_case":      func(o *object) { o.Name = change(o.Name, strings.ToLower) },
	"lower_case_zone": func(o *object) { o.Zone = change(o.Zone, strings.ToLower) },
	"trailing_slash": func(o *object) {
		o.Name = change(o.Name, func(s string) string { return strings.TrimSuffix(s, "/") + "/" })
	},
	"other_value":  func(o *object) { o.Name = change(o.Name, func(s string) string { return "copy of " + s }) },
	"other_secret": func(o *object) { o.Secret = change(o.Secret, strings.ToUpper) },
	"sorts":        func(o *object) { slices.Sort(o.Items) },
	"default":      func(o *object) { o.Size = cmp.Or(o.Size, new("small")) },
	"empty_list":   func(o *object) { o.Items = append([]string{}, o.Items...) },
	"adds_tag":     func(o *object) { maps.Copy(o.Tags, map[string]string{"owner": "api"}) },
	"adds_block":   func(o *object) { o.Limits = []limit{{new("10")}} },
	"default_in_set": func(o *object) {
		for i, r := range o.Rules {
			o.Rules[i].Protocol = cmp.Or(r.Protocol, new("tcp"))
		}
	},
	"empty_to_null": func(o *object) {
		o.OpenToAll = o.Items == nil
		o.Items = append([]string(nil), o.Items...)
	},
	"empty_text": func(o *object) { o.Size = cmp.Or(o.Size, new("")) },
	"drops":      func(o *object) { o.Size = nil },
	"drops_tag":  func(o *object) { delete(o.Tags, "reserved") },
	"counter":    countWrite,
	"counter_and_stuck_name": func(o *object) {
		countWrite(o)
		o.Name = new("db")
	},
}

func countWrite(o *object) { o.Revision = new(fmt.Sprint(len(calls()) + 1)) }

// planFaults are what the provider does to a plan.
var planFaults = map[string]func(context.Context, resource.ModifyPlanRequest, *resource.ModifyPlanResponse){
	"plans_default": func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		if configured(ctx, req, "size").IsNull() {
			plan(ctx, resp, "size", "small")
		}
	},
	"plans_lower_case": func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		plan(ctx, resp, "name", strings.ToLower(configured(ctx, req, "name").ValueString()))
	},
	// An unknown name reads as "", so the link changes once the name is known.
	"unknown_input": func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		plan(ctx, resp, "link", "things/"+configured(ctx, req, "name").ValueString())
	},
	"clock": func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		if configured(ctx, req, "stamp").IsNull() {
			plan(ctx, resp, "stamp", time.Now().Format(time.RFC3339Nano))
		}
	},
	// An unknown name gives Go's zero time, and a known one always the same time.
	"zero_time": func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		var stamp time.Time
		if !configured(ctx, req, "name").IsUnknown() {
			stamp = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
		}
		plan(ctx, resp, "stamp", stamp.Format(time.RFC3339))
	},
	// An unknown stamp is planned as "".
	"plans_unknown_as_empty": func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		plan(ctx, resp, "stamp", configured(ctx, req, "stamp").ValueString())
	},
	// The provider refuses the very value that its API fills in.
	"empty_text": func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		if configured(ctx, req, "size").Equal(types.StringValue("")) {
			resp.Diagnostics.AddError("The size must not be empty", "")
		}
	},
	"panics_in_plan":     func(context.Context, resource.ModifyPlanRequest, *resource.ModifyPlanResponse) { crash() },
	"unknown_into_slice": readInto[[]string]("items"),
	"null_into_string":   readInto[string]("size"),
	"hashes_file": func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		content, _ := os.ReadFile(configured(ctx, req, "source").ValueString()) // It may not be built yet.
		plan(ctx, resp, "source_hash", fmt.Sprintf("%x", sha256.Sum256(content)))
	},
}

// crash panics as most providers do.
func crash() {
	var answer *object
	fmt.Println(*answer.Name)
}

// readInto reads an argument into a Go type that cannot hold all of its values.
func readInto[T any](name string) func(context.Context, resource.ModifyPlanRequest, *resource.ModifyPlanResponse) {
	return func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root(name), new(T))...)
	}
}

func configured(ctx context.Context, req resource.ModifyPlanRequest, name string) (s types.String) {
	req.Config.GetAttribute(ctx, path.Root(name), &s)
	return s
}

func plan(ctx context.Context, resp *resource.ModifyPlanResponse, name, text string) {
	resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root(name), text)...)
}

// olderSDK is a warning by which a create or an update asks the server to drop the framework's errors.
const olderSDK = "as the older SDK"

// createFaults are what the provider does after the API has created a thing.
var createFaults = map[string]func(context.Context, *resource.CreateResponse){
	"still_unknown": leaveUnknown,
	"half_made": func(ctx context.Context, resp *resource.CreateResponse) {
		leaveUnknown(ctx, resp)
		resp.Diagnostics.AddError("Could not finish the thing", "The API refused the second call.")
	},
	"missing_state":    func(ctx context.Context, resp *resource.CreateResponse) { resp.State.RemoveResource(ctx) },
	"absent":           returnNothing,
	"panics_in_create": func(context.Context, *resource.CreateResponse) { crash() },
	// This one is still under way when another thing's fault ends the process.
	"slow":              func(ctx context.Context, _ *resource.CreateResponse) { <-ctx.Done() },
	"wrong_model_later": saveWrongModel,
	"wrong_model": func(ctx context.Context, resp *resource.CreateResponse) {
		resp.State.RemoveResource(ctx)
		saveWrongModel(ctx, resp)
	},
	// The first create has no effect at all.
	"lost": func(ctx context.Context, resp *resource.CreateResponse) {
		if len(calls()) == 1 && os.Remove(objectPath(idIn(ctx, resp.State))) == nil {
			returnNothing(ctx, resp)
		}
	},
}

// updateFaults are what the provider does after the API has updated a thing.
var updateFaults = map[string]func(context.Context, resource.UpdateRequest, *resource.UpdateResponse){
	"missing_state": func(ctx context.Context, _ resource.UpdateRequest, resp *resource.UpdateResponse) {
		resp.State.RemoveResource(ctx)
	},
	"absent":           loseAfterUpdate,
	"panics_in_update": func(context.Context, resource.UpdateRequest, *resource.UpdateResponse) { crash() },
	// The provider does not find the thing in any later read either.
	"unfindable": loseAfterUpdate,
	// The API answers with the thing as it was before.
	"stale_read": func(_ context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
		resp.State = req.State
	},
}

func loseAfterUpdate(ctx context.Context, _ resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.State.RemoveResource(ctx)
	resp.Diagnostics.AddWarning(olderSDK, "")
}

func saveWrongModel(ctx context.Context, resp *resource.CreateResponse) {
	resp.Diagnostics.Append(resp.State.Set(ctx, limit{})...)
}

func leaveUnknown(ctx context.Context, resp *resource.CreateResponse) {
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("link"), types.StringUnknown())...)
}

func returnNothing(ctx context.Context, resp *resource.CreateResponse) {
	resp.State.RemoveResource(ctx)
	resp.Diagnostics.AddWarning(olderSDK, "")
}
