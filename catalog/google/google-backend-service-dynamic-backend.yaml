title: A backend service fails to apply when its backend groups are unknown at plan time
canonical: hashicorp/terraform-provider-google#3937
providers: [google, google-beta]
match:
  - class: inconsistent_final_plan
    resource: [google_compute_backend_service, google_compute_region_backend_service]
    attribute: backend
    violation: length_changed
    change: 1 to *
  - class: inconsistent_final_plan
    resource: [google_compute_backend_service, google_compute_region_backend_service]
    attribute: backend
    violation: set_mismatch
    planned_unknown: true
workaround: |
  Apply a second time. That was enough for several people, but it did not work for everyone.
  If it fails again, make the list of groups known when Terraform plans: look the instance groups up with a data source in the module that holds the backend service, instead of passing them in from another module's output, or write the list out.
examples:
  match:
    - |
      When expanding the plan for google_compute_backend_service.web to include new values learned so far during apply,
      provider "google" produced an invalid new value for .backend: block set length changed from 1 to 4.
    - |
      When expanding the plan for google_compute_region_backend_service.web to include new values learned so far during apply,
      provider "registry.terraform.io/-/google-beta" produced an invalid new value for .backend: planned set element
      cty.ObjectVal(map[string]cty.Value{"group":cty.UnknownVal(cty.String)}) does not correlate with any element in actual.
  no_match:
    # Every group is known, so nothing was waiting for the apply.
    - |
      When expanding the plan for google_compute_backend_service.web to include new values learned so far during apply,
      provider "google" produced an invalid new value for .backend: planned set element
      cty.ObjectVal(map[string]cty.Value{"group":cty.StringVal("pool-a")}) does not correlate with any element in actual.
    # A list that is unknown at plan time is planned as one block, never as three.
    - |
      When expanding the plan for google_compute_backend_service.web to include new values learned so far during apply,
      provider "google" produced an invalid new value for .backend: block set length changed from 3 to 2.
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/3937
