title: A read-only field in the default output changes during an update
canonical: Azure/terraform-provider-azapi#671
providers: azapi
unconfirmed: true
match:
  - class: inconsistent_result
    resource: azapi_*
    attribute: output.*
    violation: value_changed
workaround: |
  Set `response_export_values = []` on the resource, or `disable_default_output = true` on the provider.
examples:
  match:
    - |
      When applying changes to azapi_resource.a, provider "azapi" produced an unexpected new value:
      .output.properties.changedAt: was cty.StringVal("2025-01-01T00:00:00Z"), but now cty.StringVal("2025-02-03T04:05:06Z").
  no_match:
    - |
      When applying changes to azapi_resource.a, provider "azapi" produced an unexpected new value:
      .body.properties.tier: was cty.StringVal("Basic"), but now cty.StringVal("Free").
sources:
  - https://github.com/Azure/terraform-provider-azapi/issues/671
  - https://github.com/Azure/terraform-provider-azapi/issues/724
  - https://github.com/Azure/terraform-provider-azapi/issues/913
  - https://github.com/Azure/terraform-provider-azapi/issues/1061
  - https://github.com/Azure/terraform-provider-azapi/pull/687
