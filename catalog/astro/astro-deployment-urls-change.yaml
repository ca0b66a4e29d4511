title: A deployment's web server moves to another host during an update
canonical: astronomer/terraform-provider-astro#284
providers: astro
unconfirmed: true
match:
  - class: inconsistent_result
    resource: astro_deployment
    attribute: webserver_*url
    violation: value_changed
fixed_in:
  provider: 1.0.10
  unconfirmed: true # Read from the code; the thread is still open.
workaround: |
  Apply a second time.
examples:
  match:
    - |
      When applying changes to astro_deployment.a, provider "astro" produced an unexpected new value:
      .webserver_url: was cty.StringVal("one.example.com/d"), but now cty.StringVal("other.example.com/d").
  no_match:
    - |
      When applying changes to astro_deployment.a, provider "astro" produced an unexpected new value:
      .status: was cty.StringVal("HEALTHY"), but now cty.StringVal("DEPLOYING").
sources:
  - https://github.com/astronomer/terraform-provider-astro/issues/284
  - https://github.com/astronomer/terraform-provider-astro/commit/83c351dedb8cd55531fe682728c52b0215a92ab1
