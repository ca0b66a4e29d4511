title: A bucket comes back with block settings that were not configured
canonical: lxc/terraform-provider-incus#47
providers: incus
unconfirmed: true
match:
  - class: inconsistent_result
    resource: incus_storage_bucket
    attribute: config
    violation: element_appeared
    key: block.*
workaround: |
  Set `block.filesystem` and `block.mount_options` in `config`.
examples:
  match:
    - |
      When applying changes to incus_storage_bucket.a, provider "incus" produced an unexpected new value:
      .config: new element "block.mount_options" has appeared.
  no_match:
    - |
      When applying changes to incus_storage_bucket.a, provider "incus" produced an unexpected new value:
      .config: new element "size" has appeared.
sources:
  - https://github.com/lxc/terraform-provider-incus/issues/47
