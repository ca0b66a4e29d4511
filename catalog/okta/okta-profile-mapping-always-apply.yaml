title: A mapping from before always_apply existed loses it during apply
canonical: okta/terraform-provider-okta#758
providers: okta
unconfirmed: true
match:
  - class: inconsistent_final_plan
    resource: okta_profile_mapping
    attribute: always_apply
    violation: became_null
affects: {provider: ">= 3.17.0"}
workaround: |
  Apply a second time.
examples:
  match:
    - |
      When expanding the plan for okta_profile_mapping.a to include new values learned so far during apply,
      provider "okta" produced an invalid new value for .always_apply:
      was cty.False, but now null.
  no_match:
    - |
      When expanding the plan for okta_profile_mapping.a to include new values learned so far during apply,
      provider "okta" produced an invalid new value for .source_id:
      was known, but now unknown.
sources:
  - https://github.com/okta/terraform-provider-okta/issues/758
  - https://github.com/okta/terraform-provider-okta/issues/1016
