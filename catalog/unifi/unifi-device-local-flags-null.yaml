title: Updating a device clears the flags that only the provider knows
canonical: ubiquiti-community/terraform-provider-unifi#243
providers: unifi
match:
  - class: inconsistent_result
    resource: unifi_*
    attribute: [forget_on_destroy, allow_adoption]
    violation: became_null
fixed_in:
  provider: 0.47.0
examples:
  match:
    - |
      When applying changes to unifi_device.a, provider "unifi" produced an unexpected new value:
      .allow_adoption: was cty.True, but now null.
  no_match:
    - |
      When applying changes to unifi_device.a, provider "unifi" produced an unexpected new value:
      .name: was cty.StringVal("hall"), but now null.
sources:
  - https://github.com/ubiquiti-community/terraform-provider-unifi/issues/243
  - https://github.com/ubiquiti-community/terraform-provider-unifi/commit/a5a615a73ded9f96b9b784a6c395a3e3581f0521
