title: A bucket comes back with block settings that were not configured
canonical: lxc/terraform-provider-incus#47
providers: incus
unconfirmed: true
match:
  - class: inconsistent_result
    resource: incus_storage_bucket
    attribute: config
    violation: element_appeared
    key: [block.filesystem, block.mount_options]
fixed_in:
  provider: 0.1.2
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
    # The fix does not cover this key.
    - |
      When applying changes to incus_storage_bucket.a, provider "incus" produced an unexpected new value:
      .config: new element "block.type" has appeared.
sources:
  - https://github.com/lxc/terraform-provider-incus/issues/47
  - https://github.com/lxc/terraform-provider-incus/pull/51
  - https://github.com/lxc/terraform-provider-incus/commit/9bafd5ea6651099591dfdc9fe62a70e956d7bb65
