title: Large numeric ids come back rounded
canonical: hashicorp/terraform-provider-google#7945
providers: [google, google-beta]
match:
  - class: inconsistent_final_plan
    resource: google_*
    relation: number_precision
    was: '^-?\d{16,}$' # A whole number too long for a float, not a fraction.
affects:
  terraform: ">= 0.14.0-alpha"
fixed_in:
  provider: 3.51.1
workaround: |
  If you cannot change the provider's version yet, go back to Terraform 0.13 for now.
examples:
  match:
    - |
      When expanding the plan for google_compute_target_https_proxy.web to include new values learned so far during apply,
      provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .proxy_id:
      was cty.NumberIntVal(7.123456789012345678e+18), but now cty.NumberIntVal(7.123456789012346e+18).
  no_match:
    # Another id, not a rounded one.
    - |
      When expanding the plan for google_compute_url_map.web to include new values learned so far during apply,
      provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .map_id:
      was cty.NumberIntVal(7.123456789012345678e+18), but now cty.NumberIntVal(2.5550123e+18).
    - |
      When expanding the plan for google_compute_autoscaler.web to include new values learned so far during apply,
      provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .target:
      was cty.MustParseNumberVal("0.1"), but now cty.MustParseNumberVal("0.10000000149011612").
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/7945
  - https://github.com/hashicorp/terraform-provider-google/blob/main/CHANGELOG_v3.md
