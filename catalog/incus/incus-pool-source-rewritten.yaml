title: Incus replaces a pool's source device with the pool's name
canonical: lxc/terraform-provider-incus#310
providers: incus
unconfirmed: true
match:
  - class: inconsistent_result
    resource: incus_storage_pool
    attribute: config
    violation: value_changed
    key: source
examples:
  match:
    - |
      When applying changes to incus_storage_pool.a, provider "incus" produced an unexpected new value:
      .config["source"]: was cty.StringVal("/dev/sdb"), but now cty.StringVal("tank").
  no_match:
    - |
      When applying changes to incus_storage_pool.a, provider "incus" produced an unexpected new value:
      .config["size"]: was cty.StringVal("5GiB"), but now cty.StringVal("8GiB").
sources:
  - https://github.com/lxc/terraform-provider-incus/issues/310
  - https://github.com/lxc/terraform-provider-incus/issues/437
  - https://github.com/lxc/terraform-provider-incus/pull/439
