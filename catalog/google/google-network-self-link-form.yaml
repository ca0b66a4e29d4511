title: A network's name or short path turns into its self link during apply
canonical: hashicorp/terraform-provider-google#21837
providers: [google, google-beta]
unconfirmed: true
match:
  - class: inconsistent_final_plan
    resource: google_*
    relation: reference_form
    now: '^https://.+/global/networks/[^/]+$'
workaround: |
  Do not take the network from another resource's `network` attribute, which changes its spelling once that resource exists.
  Pass the same variable to both resources, or read the network from a `google_compute_network` data source.
examples:
  match:
    - |
      When expanding the plan for google_compute_network_endpoint_group.edge to include new values learned so far during apply,
      provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .network: was cty.StringVal("shop"),
      but now cty.StringVal("https://www.googleapis.com/compute/v1/projects/demo/global/networks/shop").
    - |
      When expanding the plan for google_compute_route.out to include new values learned so far during apply,
      provider "registry.terraform.io/hashicorp/google-beta" produced an invalid new value for .network:
      was cty.StringVal("projects/demo/global/networks/shop"),
      but now cty.StringVal("https://www.googleapis.com/compute/beta/projects/demo/global/networks/shop").
  no_match:
    # Another network.
    - |
      When expanding the plan for google_compute_route.out to include new values learned so far during apply,
      provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .network: was cty.StringVal("shop"),
      but now cty.StringVal("https://www.googleapis.com/compute/v1/projects/demo/global/networks/old-shop").
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/21837
