title: A certificate that is due for renewal cannot be planned while ignore_changes covers it
canonical: hashicorp/terraform-provider-tls#245
providers: tls
unconfirmed: true
match:
  - class: invalid_plan
    resource: tls_*_signed_cert
    attribute: ready_for_renewal
    violation: config_mismatch
examples:
  match:
    - |
      Provider "tls" planned an invalid value for tls_locally_signed_cert.a.ready_for_renewal:
      planned value cty.True does not match config value cty.False.
  no_match:
    - |
      Provider "tls" planned an invalid value for tls_locally_signed_cert.a.is_ca_certificate:
      planned value cty.False for a non-computed attribute.
sources:
  - https://github.com/hashicorp/terraform-provider-tls/issues/245
  - https://github.com/hashicorp/terraform-provider-tls/issues/302
  - https://github.com/hashicorp/terraform-provider-tls/issues/304
