// Command terraform-provider-faulty is a Terraform provider that is faulty on purpose. The
// test of first aid, in internal/advice/firstaid, runs real OpenTofu or Terraform against it.
//
// Its main resource is faulty_thing, whose argument "fault" chooses what goes wrong. Its API
// is the folder "api" in the working directory. It is a module of its own, so that the
// plugin framework is no dependency of the bot.
package main

import (
	"context"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
)

// release is the provider's version. It is taken from the program's name, as in
// terraform-provider-faulty_v1.0.0, so that one build serves as several releases.
type release string

const (
	// Only this release has no faults.
	good release = "1.0.0"
	// This one also upgrades the state, so that earlier ones cannot read it.
	upgradesState release = "2.0.0"
)

func main() {
	_, version, _ := strings.Cut(os.Args[0], "terraform-provider-faulty_v")
	err := tf6server.Serve("example.com/acme/faulty", func() tfprotov6.ProviderServer {
		return server{providerserver.NewProtocol6(faulty{release(version)})()}
	})
	if err != nil {
		log.Fatal(err)
	}
}

type faulty struct{ release release }

func (faulty) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "faulty"
}

func (faulty) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse)          {}
func (faulty) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}
func (faulty) DataSources(context.Context) []func() datasource.DataSource                        { return nil }

func (f faulty) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{
		func() resource.Resource { return thing(f) },
		func() resource.Resource { return account{thing(f)} },
	}
}

// A server can hide the framework's own error for a create that returns nothing. Terraform
// then gives its own, as it does for a provider that is built on the older SDK.
type server struct{ tfprotov6.ProviderServer }

func (s server) ApplyResourceChange(ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	resp, err := s.ProviderServer.ApplyResourceChange(ctx, req)
	if err == nil && slices.ContainsFunc(resp.Diagnostics, func(d *tfprotov6.Diagnostic) bool { return d.Summary == olderSDK }) {
		resp.Diagnostics = nil
	}
	return resp, err
}
