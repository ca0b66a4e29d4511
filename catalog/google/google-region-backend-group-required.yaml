title: A regional backend service rejects a list of backends on Terraform 0.11
canonical: hashicorp/terraform-provider-google#4951
providers: [google, google-beta]
unconfirmed: true
match:
  - text: '"backend.*.group": required field is not set'
    resource: google_compute_region_backend_service
affects:
  provider: ">= 2.20.0"
  terraform: "< 0.12.0"
workaround: |
  1. Check that every backend sets `group`. It is required in newer releases of the provider, and leaving it out gives this same message.
  2. If they all do, write the backends as inline `backend { … }` blocks instead of assigning a computed list.
  3. Failing that, stay on provider 2.19.0, and use `google-beta` 2.20 only for the resources that need it.
examples:
  match:
    - |
      Terraform v0.11.14
      + provider.google v2.20.0
      Error: module.lb.google_compute_region_backend_service.main: "backend.1.group": required field is not set
  no_match:
    # Before the bug began.
    - |
      + provider.google v2.19.0
      Error: google_compute_region_backend_service.main: "backend.0.group": required field is not set
    - |
      Terraform v0.12.16
      Error: google_compute_region_backend_service.main: "backend.0.group": required field is not set
    # The API's own complaint about a wrong kind of link.
    - |
      Error: Error updating RegionBackendService "main": googleapi: Error 400: Invalid value for field 'resource.backends[0].group'
        on lb.tf line 1, in resource "google_compute_region_backend_service" "main":
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/4951
