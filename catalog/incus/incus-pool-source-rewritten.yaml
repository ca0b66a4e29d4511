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
workaround: |
  For a ZFS pool, upgrade the provider to 1.1.1 or later. That release does not fix other drivers, such as LVM.
  Read the plan before you apply: 1.1.1 replaces a ZFS pool if its `source` in the state differs from the configured one, as it does after this error.
  To keep a pool that already exists, set `source` to the value that the error shows after "but now".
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
  - https://github.com/lxc/terraform-provider-incus/commit/705a4b9479de798f88eefa96f8eee03373aad897
