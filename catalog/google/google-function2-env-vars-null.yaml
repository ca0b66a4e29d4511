title: A function's environment variables are planned as null when one of them is unknown
canonical: hashicorp/terraform-provider-google#18747
providers: [google, google-beta]
unconfirmed: true
match:
  - class: inconsistent_final_plan
    resource: google_cloudfunctions2_function
    attribute: service_config.environment_variables
    violation: became_set
affects: {provider: ">= 5.38.0"}
fixed_in:
  provider: 5.42.0
workaround: |
  Pin the provider to 5.37.0.
examples:
  match:
    - |
      When expanding the plan for google_cloudfunctions2_function.a to include new values learned so far during apply,
      provider "google" produced an invalid new value for .service_config[0].environment_variables:
      was null, but now cty.MapVal(map[string]cty.Value{"team":cty.StringVal("web")}).
  no_match:
    - |
      + provider registry.terraform.io/hashicorp/google v5.37.0
      When expanding the plan for google_cloudfunctions2_function.a to include new values learned so far during apply,
      provider "google" produced an invalid new value for .service_config[0].environment_variables:
      was null, but now cty.MapVal(map[string]cty.Value{"team":cty.StringVal("web")}).
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/18747
  - https://github.com/hashicorp/terraform-provider-google/pull/18651
  - https://github.com/hashicorp/terraform-provider-google/pull/19024
  - https://github.com/GoogleCloudPlatform/magic-modules/pull/11345
