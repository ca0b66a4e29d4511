title: An empty string in an item comes back as null
canonical: 1Password/terraform-provider-onepassword#185
providers: onepassword
match:
  - class: inconsistent_result
    resource: onepassword_item
    violation: became_null
    was: '^$'
exclude: {attribute: password} # The fix leaves it out, and 3.3.1 still turns an empty password into null.
fixed_in:
  provider: 3.0.1
examples:
  match:
    - |
      When applying changes to onepassword_item.a, provider "onepassword" produced an unexpected new value:
      .url: was cty.StringVal(""), but now null.
  no_match:
    - |
      When applying changes to onepassword_item.a, provider "onepassword" produced an unexpected new value:
      .url: was cty.StringVal("https://example.com"), but now null.
    # Upgrading would not help here.
    - |
      When applying changes to onepassword_item.a, provider "onepassword" produced an unexpected new value:
      .password: was cty.StringVal(""), but now null.
sources:
  - https://github.com/1Password/terraform-provider-onepassword/issues/185
  - https://github.com/1Password/terraform-provider-onepassword/issues/170
  - https://github.com/1Password/terraform-provider-onepassword/issues/371
  - https://github.com/1Password/terraform-provider-onepassword/pull/282
  - https://github.com/1Password/terraform-provider-onepassword/commit/078481d8a510a5215219f55d62748dc5b2f3b921
