title: A secure note's password is still unknown after apply
canonical: 1Password/terraform-provider-onepassword#173
providers: onepassword
unconfirmed: true
match:
  - class: invalid_result
    resource: onepassword_item
    attribute: password
    violation: still_unknown
fixed_in:
  provider: 2.1.0
examples:
  match:
    - |
      After the apply operation, the provider still indicated an unknown value for onepassword_item.a.password.
  no_match:
    - |
      After the apply operation, the provider still indicated an unknown value for onepassword_item.a.uuid.
sources:
  - https://github.com/1Password/terraform-provider-onepassword/issues/173
  - https://github.com/1Password/terraform-provider-onepassword/commit/2bfaa77472f7fcbdf09fb5957c108675c2e2bfd5
