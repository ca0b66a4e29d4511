title: Unknown labels or annotations in Cloud Run metadata are missing from the plan
canonical: hashicorp/terraform-provider-google#17756
providers: [google, google-beta]
match:
  - class: inconsistent_final_plan
    resource: google_cloud_run_service
    attribute: [metadata.labels, metadata.annotations]
    violation: [became_set, element_appeared]
affects: {provider: ">= 5.0.0"}
fixed_in:
  provider: 5.26.0
  unconfirmed: true # The changelog speaks only of creating a service, and 6.18.0 has given the same error.
examples:
  match:
    - |
      When expanding the plan for google_cloud_run_service.a to include new values learned so far during apply,
      provider "google" produced an invalid new value for .metadata[0].labels:
      was null, but now cty.MapVal(map[string]cty.Value{"team":cty.StringVal("web")}).
  no_match:
    - |
      When expanding the plan for google_cloud_run_service.a to include new values learned so far during apply,
      provider "google" produced an invalid new value for .template[0].metadata[0].name:
      was known, but now unknown.
    # The code at fault came with 5.0.0.
    - |
      + provider registry.terraform.io/hashicorp/google v4.84.0
      When expanding the plan for google_cloud_run_service.a to include new values learned so far during apply,
      provider "google" produced an invalid new value for .metadata[0].labels:
      was null, but now cty.MapVal(map[string]cty.Value{"team":cty.StringVal("web")}).
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/17756
  - https://github.com/hashicorp/terraform-provider-google/issues/17646
  - https://github.com/hashicorp/terraform-provider-google/issues/21089
  - https://github.com/GoogleCloudPlatform/magic-modules/pull/10401
  - https://github.com/hashicorp/terraform-provider-google/pull/17815
  - https://github.com/hashicorp/terraform-provider-google/commit/450b31137b373a80482132224c48b7cb0fa25291
