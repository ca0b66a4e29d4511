title: Plans are rejected as invalid from provider 0.100.0 on
canonical: yandex-cloud/terraform-provider-yandex#385
providers: yandex
unconfirmed: true
match:
  - class: invalid_plan
    resource: yandex_*
    violation: [not_computed, config_mismatch]
affects: {provider: ">= 0.100.0", terraform: "< 1.1.0", must_state: terraform} # Every report that names a Terraform version names 1.0.
workaround: |
  Pin the provider to 0.99.0 or older.
examples:
  match:
    - |
      Terraform v1.0.5
      Provider "yandex" planned an invalid value for yandex_vpc_network.a.description:
      planned value cty.StringVal("") for a non-computed attribute.
  no_match:
    - |
      Terraform v1.6.0
      Provider "yandex" planned an invalid value for yandex_vpc_network.a.description:
      planned value cty.StringVal("") for a non-computed attribute.
    - |
      Provider "yandex" planned an invalid value for yandex_vpc_network.a.description:
      planned value cty.StringVal("") for a non-computed attribute.
sources:
  - https://github.com/yandex-cloud/terraform-provider-yandex/issues/385
  - https://github.com/yandex-cloud/terraform-provider-yandex/issues/393
