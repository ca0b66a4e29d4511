title: The tax rate fallback for carts stays off
canonical: labd/terraform-provider-commercetools#383
providers: commercetools
match:
  - class: inconsistent_result
    resource: commercetools_project_settings
    attribute: carts.country_tax_rate_fallback_enabled
    violation: value_changed
    was: '^true$'
fixed_in:
  provider: 1.11.3
examples:
  match:
    - |
      When applying changes to commercetools_project_settings.a, provider "commercetools" produced an unexpected new value:
      .carts[0].country_tax_rate_fallback_enabled: was cty.True, but now cty.False.
  no_match:
    - |
      When applying changes to commercetools_project_settings.a, provider "commercetools" produced an unexpected new value:
      .messages[0].enabled: was cty.True, but now cty.False.
    # The fallback stays on, which is the reverse.
    - |
      When applying changes to commercetools_project_settings.a, provider "commercetools" produced an unexpected new value:
      .carts[0].country_tax_rate_fallback_enabled: was cty.False, but now cty.True.
sources:
  - https://github.com/labd/terraform-provider-commercetools/issues/383
  - https://github.com/labd/terraform-provider-commercetools/issues/430
  - https://github.com/labd/terraform-provider-commercetools/pull/432
  - https://github.com/labd/terraform-provider-commercetools/commit/2110bad86840ec4308cf79aa98682062105d82af
