title: An empty string in an item comes back as null
canonical: 1Password/terraform-provider-onepassword#185
providers: onepassword
unconfirmed: true
match:
  - class: inconsistent_result
    resource: onepassword_item
    violation: became_null
    was: '^$'
examples:
  match:
    - |
      When applying changes to onepassword_item.a, provider "onepassword" produced an unexpected new value:
      .url: was cty.StringVal(""), but now null.
  no_match:
    - |
      When applying changes to onepassword_item.a, provider "onepassword" produced an unexpected new value:
      .url: was cty.StringVal("https://example.com"), but now null.
sources:
  - https://github.com/1Password/terraform-provider-onepassword/issues/185
  - https://github.com/1Password/terraform-provider-onepassword/issues/170
  - https://github.com/1Password/terraform-provider-onepassword/issues/371
