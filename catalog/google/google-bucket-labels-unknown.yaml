title: A bucket's labels are planned as null when one of them is unknown
canonical: hashicorp/terraform-provider-google#12804
providers: [google, google-beta]
match:
  - class: inconsistent_final_plan
    resource: google_storage_bucket
    attribute: labels
    violation: became_set
affects: {provider: ">= 4.40.0"}
fixed_in:
  provider: 4.66.0
workaround: |
  Create the bucket with no labels, then add them and apply again.
examples:
  match:
    - |
      When expanding the plan for google_storage_bucket.a to include new values learned so far during apply,
      provider "google" produced an invalid new value for .labels:
      was null, but now cty.MapVal(map[string]cty.Value{"team":cty.StringVal("web")}).
  no_match:
    - |
      When expanding the plan for google_storage_bucket.a to include new values learned so far during apply,
      provider "google" produced an invalid new value for .labels["team"]:
      was cty.StringVal("web"), but now cty.StringVal("data").
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/12804
  - https://github.com/GoogleCloudPlatform/magic-modules/pull/7923
  - https://github.com/hashicorp/terraform-provider-google/pull/14594
  - https://github.com/terraform-google-modules/terraform-google-cloud-storage/issues/204
