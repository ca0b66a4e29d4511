package reporttest

import (
	"fmt"
	"path"
	"strings"
)

// Some messages of a panic.
const (
	NilPointer = "runtime error: invalid memory address or nil pointer dereference\n[signal SIGSEGV: segmentation violation code=0x1 addr=0x8 pc=0xcdadb2]"
	OutOfRange = "runtime error: index out of range [1] with length 1"
	NotAString = "interface conversion: interface {} is nil, not string"
)

// The frames by which the plugin framework reaches a resource.
const (
	InCreate = framework + "CreateResource server_createresource.go:127 +0x8e2"
	InUpdate = framework + "UpdateResource server_updateresource.go:140 +0x9b1"
	InRead   = framework + "ReadResource server_readresource.go:110 +0x7c4"
	InPlan   = framework + "PlanResourceChange server_planresourcechange.go:347 +0x1fc2"

	framework = "github.com/hashicorp/terraform-plugin-framework/internal/fwserver.(*Server)."
)

// Crash returns what Terraform prints of a provider's panic. A frame is a function and its place, as in
// "internal/queue.flatten model.go:129 +0x352". One whose path has no host is the provider's own.
func Crash(provider, version, message string, frames ...string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "Stack trace from the terraform-provider-%s_v%s_x5 plugin:\n\npanic: %s\n\ngoroutine 31 [running]:\n", provider, version, message)
	for _, frame := range frames {
		function, place, _ := strings.Cut(frame, " ")
		if !strings.HasPrefix(function, "github.com/") {
			function = "github.com/example/terraform-provider-" + provider + "/" + function
		}
		folder, name := path.Split(function)
		name, _, _ = strings.Cut(name, ".")
		fmt.Fprintf(&b, "%s({0x1009068, 0xc0000b2000}, 0x0?)\n", function)
		if place != "" {
			fmt.Fprintf(&b, "\t%s%s/%s\n", folder, name, place)
		}
	}
	return b.String() + "\n"
}

// DeadPlugin returns the error for a call, such as ApplyResourceChange, that a plugin died in.
func DeadPlugin(call string) string {
	return "Error: Plugin did not respond\n\nThe plugin encountered an error, and failed to respond to the\n" +
		"plugin6.(*GRPCProvider)." + call + " call. The plugin logs may contain\nmore details.\n\n"
}

// Framework returns an error of the plugin framework.
func Framework(summary, address, detail string) string {
	return fmt.Sprintf("Error: %s\n\n  with %s,\n  on main.tf line 1\n\n%s\n\n", summary, address, detail)
}

// Conversion returns the framework's error for a value, "unknown" or "null", that does not fit a Go type.
func Conversion(resourceType, value, path, goType string) string {
	return Framework("Value Conversion Error", resourceType+".main", fmt.Sprintf("An unexpected error was encountered trying to build a value. "+
		"This is always an error in the provider. Please report the following to the provider developer:\n\n"+
		"Received %[1]s value, however the target type cannot handle %[1]s values.\n\nPath: %[2]s\nTarget Type: %[3]s\nSuggested Type: basetypes.ListValue", value, path, goType))
}
