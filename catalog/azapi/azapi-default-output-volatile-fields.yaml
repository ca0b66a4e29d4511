title: A read-only field in the default output changes during an update
canonical: Azure/terraform-provider-azapi#671
providers: azapi
unconfirmed: true
match:
  - class: inconsistent_result
    resource: [azapi_resource, azapi_update_resource]
    attribute: output.*
    violation: value_changed
exclude: {config: argument.response_export_values}
affects: {provider: ">= 2.0.1"} # The first release with a default output; 2.0.0-beta has none.
workaround: |
  Set `response_export_values` on the resource to just the fields that you read from its `output`, or to `[]` if you read none.
  You can also set `disable_default_output = true` on the provider, which applies to all its resources and data sources.
  Both `[]` and `disable_default_output` leave `output` empty, so first list the fields that your configuration uses in `response_export_values`.
examples:
  match:
    - |
      When applying changes to azapi_resource.a, provider "azapi" produced an unexpected new value:
      .output.properties.changedAt: was cty.StringVal("2025-01-01T00:00:00Z"), but now cty.StringVal("2025-02-03T04:05:06Z").
    - |
      When applying changes to azapi_update_resource.a, provider "azapi" produced an unexpected new value:
      .output.properties.changedAt: was cty.StringVal("2025-01-01T00:00:00Z"), but now cty.StringVal("2025-02-03T04:05:06Z").
  no_match:
    - |
      When applying changes to azapi_resource.a, provider "azapi" produced an unexpected new value:
      .body.properties.tier: was cty.StringVal("Basic"), but now cty.StringVal("Free").
    # This resource has no default output.
    - |
      When applying changes to azapi_data_plane_resource.a, provider "azapi" produced an unexpected new value:
      .output.properties.changedAt: was cty.StringVal("2025-01-01T00:00:00Z"), but now cty.StringVal("2025-02-03T04:05:06Z").
    # Nor has this release.
    - |
      + provider registry.terraform.io/azure/azapi v1.15.0
      When applying changes to azapi_resource.a, provider "azapi" produced an unexpected new value:
      .output.properties.changedAt: was cty.StringVal("2025-01-01T00:00:00Z"), but now cty.StringVal("2025-02-03T04:05:06Z").
    # The configuration asks for the field.
    - |
      ```hcl
      resource "azapi_resource" "a" {
        response_export_values = ["properties.changedAt"]
      }
      ```
      When applying changes to azapi_resource.a, provider "azapi" produced an unexpected new value:
      .output.properties.changedAt: was cty.StringVal("2025-01-01T00:00:00Z"), but now cty.StringVal("2025-02-03T04:05:06Z").
sources:
  - https://github.com/Azure/terraform-provider-azapi/issues/671
  - https://github.com/Azure/terraform-provider-azapi/issues/724
  - https://github.com/Azure/terraform-provider-azapi/issues/913
  - https://github.com/Azure/terraform-provider-azapi/issues/1061
  - https://github.com/Azure/terraform-provider-azapi/pull/687
  - https://github.com/Azure/terraform-provider-azapi/blob/v2.0.1/CHANGELOG.md
  - https://github.com/Azure/terraform-provider-azapi/tree/v2.5.0/internal/services
