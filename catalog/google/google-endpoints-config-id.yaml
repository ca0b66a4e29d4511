title: An Endpoints service plans a new config_id and then keeps the old one
canonical: hashicorp/terraform-provider-google#10164
providers: [google, google-beta]
match:
  - class: inconsistent_final_plan
    resource: google_endpoints_service
    attribute: config_id
    violation: value_changed
fixed_in:
  provider: 5.12.0
advice:
  - config: data.template_file
    text: |
      Replace the `template_file` data source with the `templatefile()` function, so that Terraform can see at plan time that the text is unchanged.
workaround: |
  The error appears when the service's configuration text is unknown at plan time and turns out not to have changed. A second apply went through for the person who first reported it.
examples:
  match:
    - |
      When expanding the plan for google_endpoints_service.api to include new values learned so far during apply,
      provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .config_id:
      was cty.StringVal("2022-03-02r0"), but now cty.StringVal("2022-02-27r1").
  no_match:
    - |
      When expanding the plan for google_endpoints_service.api to include new values learned so far during apply,
      provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .dns_address:
      was cty.StringVal("a.example.com"), but now cty.StringVal("b.example.com").
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/10164
  - https://github.com/hashicorp/terraform-provider-google/blob/main/CHANGELOG_v5.md
  - https://github.com/hashicorp/terraform-provider-google/commit/eb3388c3967392c9326bae5b8de71493d21fded6
