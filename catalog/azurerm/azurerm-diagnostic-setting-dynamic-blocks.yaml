title: Dynamic log or metric blocks over categories that are unknown at plan time
canonical: hashicorp/terraform-provider-azurerm#6254
providers: azurerm
unconfirmed: true
match:
  - class: inconsistent_final_plan
    resource: azurerm_monitor_diagnostic_setting
    attribute: [log, metric]
    violation: set_mismatch
    planned_unknown: true
  - class: inconsistent_final_plan
    resource: azurerm_monitor_diagnostic_setting
    attribute: [log, metric]
    violation: length_changed
fixed_in:
  terraform: 0.15.2
examples:
  match:
    - |
      When expanding the plan for azurerm_monitor_diagnostic_setting.a to include new values learned so far during apply,
      provider "azurerm" produced an invalid new value for .metric:
      planned set element cty.ObjectVal(map[string]cty.Value{"category":cty.UnknownVal(cty.String)}) does not correlate with any element in actual.
  no_match:
    - |
      When expanding the plan for azurerm_monitor_diagnostic_setting.a to include new values learned so far during apply,
      provider "azurerm" produced an invalid new value for .metric:
      planned set element cty.ObjectVal(map[string]cty.Value{"category":cty.StringVal("AllMetrics")}) does not correlate with any element in actual.
sources:
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/6254
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/8230
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/7620
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/9923
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/3900
  - https://github.com/hashicorp/terraform/commit/035c5970ac51abdc15375d5b5254082b7988df41
