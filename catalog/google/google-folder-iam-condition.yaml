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
# A variable's validation block also has a `condition`, so a match on a later release is no sign of a regression.
affects: {provider: "< 3.54.0"}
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
    # The condition belongs to a variable, and the grant has none.
    - |
      + provider registry.terraform.io/hashicorp/google v6.10.0
      ```hcl
      variable "role" {
        validation {
          condition     = var.role != ""
          error_message = "Name a role."
        }
      }
      resource "google_folder_iam_member" "a" {
        role = var.role
      }
      ```
      When applying changes to google_folder_iam_member.a, provider "google" produced an unexpected new value:
      Root object was present, but now absent.
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/6093
  - https://github.com/hashicorp/terraform-provider-google/issues/8186
  - https://github.com/hashicorp/terraform-provider-google/pull/8235
  - https://github.com/hashicorp/terraform-provider-google/commit/96fe8370d525160942c35a325e504e07026cba42
