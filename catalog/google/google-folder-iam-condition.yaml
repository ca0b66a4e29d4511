title: A folder IAM grant with a condition is not found after it is created
canonical: hashicorp/terraform-provider-google#8186
providers: [google, google-beta]
unconfirmed: true
match:
  - class: inconsistent_result
    resource: [google_folder_iam_member, google_folder_iam_binding]
    attribute: '.'
    violation: became_absent
    config: argument.condition
fixed_in:
  provider: 3.54.0
examples:
  match:
    - |
      ```hcl
      resource "google_folder_iam_member" "a" {
        condition {
          title = "weekdays"
        }
      }
      ```
      When applying changes to google_folder_iam_member.a, provider "google" produced an unexpected new value:
      Root resource was present, but now absent.
  no_match:
    - |
      When applying changes to google_folder_iam_member.a, provider "google" produced an unexpected new value:
      Root resource was present, but now absent.
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/6093
  - https://github.com/hashicorp/terraform-provider-google/issues/8186
  - https://github.com/hashicorp/terraform-provider-google/pull/8235
