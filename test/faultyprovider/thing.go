package main

import (
	"cmp"
	"context"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// A thing is the resource faulty_thing.
type thing struct{ release release }

func (thing) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "faulty_thing"
}

func (t thing) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	optional := schema.StringAttribute{Optional: true}
	computed := schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}}
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"fault": optional, "name": optional, "size": optional, "source": optional,
			"id": computed, "key": computed, "link": computed, "source_hash": computed,
			"revision": schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: computed.PlanModifiers},
			"stamp":    schema.StringAttribute{Optional: true, Computed: true},
			"zone":     schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
			"secret":   schema.StringAttribute{Optional: true, Sensitive: true},
			"items":    schema.ListAttribute{Optional: true, ElementType: types.StringType},
			"tags":     schema.MapAttribute{Optional: true, ElementType: types.StringType},
			"rules": schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
				Attributes: map[string]schema.Attribute{"port": optional, "protocol": optional},
			}},
		},
		Blocks: map[string]schema.Block{
			"limit": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{"max": optional}}},
		},
	}
	if t.release == upgradesState {
		resp.Schema.Version = 1
	}
}

// faultOf returns the fault that a plan asks for, unless this release has none.
func (t thing) faultOf(ctx context.Context, plan tfsdk.Plan) string {
	var fault types.String
	if t.release != good && !plan.Raw.IsNull() {
		plan.GetAttribute(ctx, path.Root("fault"), &fault)
	}
	return fault.ValueString()
}

func (t thing) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if fault := planFaults[t.faultOf(ctx, req.Plan)]; fault != nil {
		fault(ctx, req, resp)
	}
}

func (t thing) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	if t.faultOf(ctx, req.Plan) == "panics_beside_a_create" {
		for o, _ := get("thing-1"); o == nil; o, _ = get("thing-1") { // It may be half written.
			time.Sleep(10 * time.Millisecond)
		}
		crash()
	}
	resp.Diagnostics.Append(t.write(ctx, "create", req.Plan, &resp.State)...)
	if fault := createFaults[t.faultOf(ctx, req.Plan)]; fault != nil {
		fault(ctx, resp)
	}
}

func (t thing) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics.Append(t.write(ctx, "update", req.Plan, &resp.State)...)
	if fault := updateFaults[t.faultOf(ctx, req.Plan)]; fault != nil {
		fault(ctx, req, resp)
	}
}

// write sends a plan to the API, and puts what that has stored in the state.
func (t thing) write(ctx context.Context, call string, plan tfsdk.Plan, state *tfsdk.State) diag.Diagnostics {
	var err error
	plan.Raw, err = tftypes.Transform(plan.Raw, func(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		if !v.IsKnown() {
			return tftypes.NewValue(v.Type(), nil), nil
		}
		return v, nil
	})
	var o object
	diags := plan.Get(ctx, &o)
	if call == "create" {
		o.ID, o.Key = new(newID()), new("first key")
	}
	o.Revision, o.Link, o.Hash, o.Stamp = new("1"), cmp.Or(o.Link, new("")), cmp.Or(o.Hash, new("")), cmp.Or(o.Stamp, new(""))
	if fault := apiFaults[t.faultOf(ctx, plan)]; fault != nil {
		fault(&o)
	}
	failed(&diags, cmp.Or(err, put(call, o)))
	return append(diags, state.Set(ctx, o)...)
}

func (thing) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	o, err := get(idIn(ctx, req.State))
	switch {
	case err != nil:
		failed(&resp.Diagnostics, err)
	case o == nil, o.Fault != nil && *o.Fault == "unfindable":
		resp.State.RemoveResource(ctx)
	case o.Fault != nil && *o.Fault == "panics_in_read":
		crash()
	default:
		// A read does not show the key, so the state keeps what it has.
		resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("key"), &o.Key)...)
		resp.Diagnostics.Append(resp.State.Set(ctx, o)...)
	}
}

func (thing) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	failed(&resp.Diagnostics, remove(idIn(ctx, req.State)))
}

func (thing) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}

func idIn(ctx context.Context, state tfsdk.State) string {
	var id types.String
	state.GetAttribute(ctx, path.Root("id"), &id)
	return id.ValueString()
}

func failed(diags *diag.Diagnostics, err error) {
	if err != nil {
		diags.AddError("The API failed", err.Error())
	}
}

// An account is the resource faulty_account: a thing that has an identity, and never sets it.
type account struct{ thing }

func (account) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "faulty_account"
}

func (account) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema.Attributes = map[string]identityschema.Attribute{"id": identityschema.StringAttribute{RequiredForImport: true}}
}
