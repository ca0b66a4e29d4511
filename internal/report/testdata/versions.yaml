# Reports in the tracker of the provider acme, with their right readings. They are
# model-written and model-labelled. To see the figures:
#
#   go test ./internal/report -run TestCorpus -v
#
# title, body, comment   the text; the comment is the reporter's own
# versions               the versions that fail, as Versions.Summary has them; none if left out
# worked                 acme's last good version; none if left out
# missed: true           the rules do not read all of it. That is allowed, and a wrong reading is not.

# What the tools print.

- body: |-
    Terraform v0.11.14
    + provider.acme v2.7.0
    + provider.other (unversioned)
  versions: terraform 0.11.14; acme 2.7.0
- body: |-
    OpenTofu v1.11.5
    on linux_amd64
    + provider registry.opentofu.org/x/acme-beta v6.0.0-beta1
  versions: opentofu 1.11.5; acme-beta 6.0.0-beta1
- body: "- Downloading plugin for provider \"other\" (2.7.0)..."
  versions: other 2.7.0
- body: "- Downloading plugin for provider \"other\" (x/other) 2.7.0..."
  versions: other 2.7.0
- body: |-
    - Finding x/acme versions matching "~> 3.0"...
    - Installed x/acme v3.4.0 (signed by HashiCorp)
  versions: acme 3.4.0
- body: "- Using previously-installed x/other v3.0.0"
  versions: other 3.0.0
- body: |-
    {
    "terraform_version": "1.8.0",
    "provider_selections": {
    "registry.opentofu.org/x/acme": "1.4.2"
    }}
  versions: opentofu 1.8.0; acme 1.4.2
- body: "{\"@message\":\"OpenTofu 1.9.0\",\"tofu\":\"1.9.0\",\"type\":\"version\"}"
  versions: opentofu 1.9.0
- body: |-
    [INFO]  Terraform version: 1.13.5
    [DEBUG] using github.com/zclconf/go-cty v1.16.3
    [DEBUG] provider.terraform-provider-acme_v5.1.0_x5: started
  versions: terraform 1.13.5; acme 5.1.0
- body: |-
    ### Terraform and Acme Provider Version
    Terraform v1.1.0

    Your version of Terraform is out of date! The latest version
    is 1.9.0. You can update
  versions: terraform 1.1.0
- body: |-
    provider "registry.terraform.io/x/acme" {
      version     = "4.0.6"
      constraints = "~> 4.0"
    }
  versions: acme 4.0.6

# Issue forms.

- body: |-
    ### Terraform Core Version

    1.5.7

    ### Acme Provider Version

    v5.31.0

    ### Affected Resource(s)

    2.3.4
  versions: terraform 1.5.7; acme 5.31.0
- body: |-
    ### Terraform CLI and Terraform Acme Provider Version
    1.5.7 / 5.31.0
  versions: terraform 1.5.7; acme 5.31.0
- body: |-
    ### Terraform CLI and Provider Versions
    1.5.7, 5.31.0
  versions: terraform 1.5.7; acme 5.31.0
- body: |-
    ### Terraform (and Acme Provider) Version
    3.2.0
  versions: acme 3.2.0
- body: |-
    ### Terraform Core Version
    1.8.0 (OpenTofu)
  versions: opentofu 1.8.0
- body: |-
    Terraform version: v1.7.5
    Provider version: 2.30.0.
    Kubernetes version: 1.29.1
    Helm version: 3.14.0
  versions: terraform 1.7.5; acme 2.30.0
- body: |-
    **Terraform Provider Version**
    1.2.3
  versions: acme 1.2.3
- body: |-
    | Terraform | 1.6.0 |
    | Provider | 1.2.3 |
  versions: terraform 1.6.0; acme 1.2.3
- body: |-
    Terraform Acme Provider
      ~> 6.3
  versions: acme ~> 6.3

# Prose and titles.

- body: Seen with TF 0.14.0 & provider 3.50.0, and I am using fixed names.
  versions: terraform 0.14.0; acme 3.50.0
- body: I use version 0.0.7 of the provider and Terraform 1.6.4.
  versions: terraform 1.6.4; acme 0.0.7
- body: After upgrading the provider from 4.9.0 to 5.0.1 it fails.
  versions: acme 5.0.1
  worked: "4.9.0"
- body: It also fails on `2.20.1`.
  versions: acme 2.20.1
- body: It does not work with provider 5.1.0.
  versions: acme 5.1.0
- title: "2.20.0 breaks acme_thing"
  versions: acme 2.20.0
- title: Error since provider 5.0.0
  body: |-
    ### Provider Version
    5.2.0
  versions: acme 5.2.0

# Decoys.

- body: |-
    Terraform vX.X.X
    + provider registry.terraform.io/x/acme vX.X.X
- body: |-
    ### Acme Provider Version
    aws-cli/2.7.25
    ### Module Version
    7.2.0
- body: I use version 8.0.1 of the terraform-acme-project module, and moved the chart to 4.5.6.
- body: |-
    module "a" {
      source  = "x/a/acme"
      version = "7.20.1"
    }
    resource "helm_release" "a" {
      version = "3.1.2"
    }
- body: It worked on provider 4.67.0. Provider 4.66.0 has no such problem. I tried provider 4.65.0 and it works.
  worked: "4.67.0"
  missed: true
- body: Provider 4.1.0 and 4.2.0 are fine, but provider 4.3.0 fails.
  versions: acme 4.3.0
  worked: "4.2.0"
- body: Downgrading the provider from 5.1.0 to 5.0.0 helps.
  versions: acme 5.1.0
  worked: "5.0.0"
- body: |-
    ### Last working version
    provider 4.0.0
  worked: "4.0.0"
- body: This should be fixed in 3.51.1. See https://registry.terraform.io/providers/x/acme/5.1.0/docs, host 10.1.2.3.
- body: |-
    ~ version = "2.1.0" -> "2.2.0"
    .version: was cty.StringVal("2.1.0")
- body: |-
    Task : Terraform
    Version : 4.227.24

    Atlantis
    Version: 0.28.3
- title: Error upgrading ingress-nginx from 4.7.1 to 4.8.0
  body: We bumped Karpenter to v0.32.1 and it fails.
- body: |-
    - uses: hashicorp/setup-terraform@v3.1.1
    Using gruntwork-io/terragrunt v0.55.1 and cloudposse/label v0.25.0
- body: Pinning provider 5.44.0 makes the error go away. I set the provider to 5.43.0 as a workaround. We cannot move to Terraform 1.6.0.
  worked: "5.44.0"
- body: |-
    ### Version
    26.0.7
    ### Details
    This is with provider 5.0.0.
  versions: acme 5.0.0
- body: |-
    ### Provider Version
    Works: 5.45.0
    Broken: 5.46.0
  versions: acme 5.46.0
  worked: "5.45.0"
- body: |-
    ### Provider Version
    - [ ] 5.9.0
    - [x] ~~5.10.0~~ 5.11.0
  versions: acme 5.11.0
- body: |-
    Old provider version: 4.67.0
    New provider version: 5.1.0
  versions: acme 5.1.0
- body: I haven't tried provider 6.0.0 yet, we are on 5.98.0.
  versions: acme 5.98.0
  missed: true
- body: The state was created with provider 3.74.0. Now I use it with provider 5.9.0.
  versions: acme 5.9.0
  missed: true
- body: This started in provider 5.20.0 and is still there in 5.31.0.
  versions: acme 5.31.0
- body: |-
    "terraform_version": "0.13.7",
    Running Terraform v1.4.2
  versions: terraform 1.4.2
- body: "Terraform/OpenTofu version: 1.9.2"
  versions: terraform 1.9.2
- body: |-
    ### OpenTofu or Terraform version
    1.13.1
  versions: terraform 1.13.1
- body: running "/bin/terraform1.5.7 apply"
  versions: terraform 1.5.7
  missed: true
- body: The fix is planned for release 2.4.0.
- body: "[WARN] provider.terraform-provider-acme_v2.8.0: value is required"
  versions: acme 2.8.0

# Hints that a template leaves in.

- body: |-
    * Terraform version (e.g. 1.0.0): 1.8.2
    * Provider version (for example, 0.1.0): 0.13.1
  versions: terraform 1.8.2; acme 0.13.1
- body: |-
    - Provider version (ideally it is the latest one): 0.66.2
    - Terraform/OpenTofu version: 1.9.0
  versions: terraform 1.9.0; acme 0.66.2
- body: "- Provider version [e.g. 2.0.0]"

# Other ways to name the provider, and the product that has its name.

- body: It started with the v2.7.0 acme provider.
  versions: acme 2.7.0
- title: v1.6.0 Provider produced inconsistent final plan
- body: Terraform 1.5.7 provider 2.7.0
  versions: terraform 1.5.7; acme 2.7.0
- body: |-
    terraform-version: 1.6.1
    provider-version: 2.2.0
  versions: terraform 1.6.1; acme 2.2.0
- body: |-
    ### Acme version
    9.1.0
    ### Provider version
    2.2.0
  versions: acme 2.2.0
- body: |-
    Acme: 9.1.0
    Acme provider: 2.2.0
  versions: acme 2.2.0

# Several versions that fail.

- body: |-
    ### Provider Version
    2.9.0, 2.10.1 and 2.8.0
  versions: acme 2.10.1
- body: Provider 2.1.0, and 3.0.4 too.
  versions: acme 3.0.4
- body: "Provider: 0.13.1 (0.13.4 has it too)"
  versions: acme 0.13.1 and 0.13.4
- body: |-
    ### Provider Version
    2.1.0
    ### Details
    I tried provider 3.0.4 and got the same error.
  versions: acme 2.1.0 and 3.0.4
- body: |-
    ### Provider Version
    2.1.0
    ### Details
    Is provider 3.0.4 affected too?
  versions: acme 2.1.0
- body: |-
    ### Provider Version
    2.1.0
    ### Details
    I have not tried provider 3.0.4 as well.
  versions: acme 2.1.0

# Constraints are kept apart from versions.

- body: |-
    terraform {
     required_version = ">= 1.0, < 2"
     required_providers {
      mine = { source = "x/acme", version = "~> 4.0" }
     }
    }
  versions: terraform >= 1.0, < 2; acme ~> 4.0
- body: |-
    provider "acme" {
      # version = "1.0.0"
      version = "= 2.3.0"
    }
  versions: acme 2.3.0
- body: "Provider version: 5.0.0 or later"
  versions: acme >= 5.0.0
- body: "Provider version: 4.x"
  versions: acme ~> 4.0

# More layouts of forms and of output.

- body: |-
    **Terraform version:** 1.6.2
    **Provider version:** `2.4.0`
  versions: terraform 1.6.2; acme 2.4.0
- body: |-
    ## Versions
    - terraform: v1.6.2
    - acme provider: v2.4.0
    - acme server: 9.1.0
  versions: terraform 1.6.2; acme 2.4.0
- body: |-
    ### Which version of the provider do you use?

    2.4.0

    ### Which API version do you use?

    3.1.0
  versions: acme 2.4.0
- body: |-
    ### Terraform Version

    ```shell
    $ terraform -v
    Terraform v1.6.2
    on darwin_arm64
    + provider registry.terraform.io/x/acme v2.4.0
    ```
  versions: terraform 1.6.2; acme 2.4.0
- body: |-
    ### Terraform Version

    `Terraform v1.6.2 on linux_amd64 + provider registry.terraform.io/x/acme v2.4.0`
  versions: terraform 1.6.2; acme 2.4.0
- body: Terraform v1.6.2 on linux_amd64 + provider registry.terraform.io/x/acme v2.4.0 + provider registry.terraform.io/hashicorp/null v3.2.1
  versions: terraform 1.6.2; acme 2.4.0; null 3.2.1
- body: |-
    Terraform v1.6.2
    on linux_amd64
    * provider registry.terraform.io/x/acme v2.4.0
    * provider registry.terraform.io/x/other v3.0.0
  versions: terraform 1.6.2; acme 2.4.0; other 3.0.0
- body: |-
    > Terraform v1.6.2
    > + provider registry.terraform.io/x/acme v2.4.0
  versions: terraform 1.6.2; acme 2.4.0
- body: |-
    ```Terraform v1.6.2
    + provider registry.terraform.io/x/acme v2.4.0```
  versions: terraform 1.6.2; acme 2.4.0
- body: |-
    2026-01-05T12:00:00.1Z Terraform v1.6.2
    2026-01-05T12:00:00.2Z - Installing x/acme v2.4.0...
  versions: terraform 1.6.2; acme 2.4.0
- body: "$ terraform --version Terraform v1.6.2"
  versions: terraform 1.6.2
- body: |-
    ### Provider Version

    latest (2.4.0)
  versions: acme 2.4.0
- body: |-
    ### Provider Version

    2.4.0 (latest)
  versions: acme 2.4.0
- body: |-
    ### Provider Version

    2.4.0, the latest at the time of writing
  versions: acme 2.4.0
- body: |-
    ### Provider Version

    2.4.0 (upgraded from 2.3.0)
  versions: acme 2.4.0
- body: |-
    ### Provider Version

    = 2.4.0
  versions: acme 2.4.0
- body: |-
    ### Provider Version

    version = "2.4.0"
  versions: acme 2.4.0
- body: |-
    ### Provider Version

    acme v2.4.0
  versions: acme 2.4.0
- body: |-
    ### Provider Version

    ~> 2.0 (2.4.0)
  versions: acme 2.4.0
- body: |-
    ### Provider Version

    2.3.0 -> 2.4.0
  versions: acme 2.4.0
- body: |-
    ### Provider Version

    _No response_

    ### Server Version

    9.1.0
- body: |-
    ### Provider Version

    - 2.3.0
    - 2.4.0
  versions: acme 2.3.0 and 2.4.0
- body: |-
    ### Terraform Version

    1.6.2

    ### Provider Version

    1.2.0
  versions: terraform 1.6.2; acme 1.2.0
- body: |-
    ### Terraform Version

    Terraform: 1.6.2
    Acme: 2.4.0
  versions: terraform 1.6.2; acme 2.4.0
- body: |-
    ### Terraform Version

    Terraform Cloud, 1.6.2
  versions: terraform 1.6.2
- body: |-
    ### Terraform Version

    Terraform Cloud v1.6.2
  versions: terraform 1.6.2
- body: |-
    ### Terraform Version

    1.6.2 on Windows 11
  versions: terraform 1.6.2
- body: |-
    ### Terraform Version 1.6.2
    ### Provider Version 2.4.0
  versions: terraform 1.6.2; acme 2.4.0
- body: |-
    Terraform Version
    -----------------
    1.6.2

    Provider Version
    ----------------
    2.4.0
  versions: terraform 1.6.2; acme 2.4.0
- body: |-
    Terraform version - 1.6.2
    Provider version - 2.4.0
  versions: terraform 1.6.2; acme 2.4.0
- body: |-
    terraform = 1.6.2
    provider = 2.4.0
  versions: terraform 1.6.2; acme 2.4.0
- body: "Terraform version: 1.6.2, provider version: 2.4.0, OS: Ubuntu 22.04"
  versions: terraform 1.6.2; acme 2.4.0
- body: |-
    - Terraform version (`terraform -v`): 1.6.2
    - Version of the provider: 2.4.0
  versions: terraform 1.6.2; acme 2.4.0
- body: |-
    - Acme Terraform Provider version used: 2.4.0
    - Terraform binary version: 1.6.2
  versions: terraform 1.6.2; acme 2.4.0
- body: |-
    ### Affected version(s)
    2.4.0
  versions: acme 2.4.0
- body: |-
    ### Provider version
    2.4.0
    ### Did it work in a previous version?
    2.3.0
  versions: acme 2.4.0
- body: |-
    ### Provider version
    2.4.0
    ### Expected Behavior
    It should work as it did in 2.3.0.
  versions: acme 2.4.0
- body: |-
    ### Debug Output

    Stack trace from the terraform-provider-acme_v2.4.0 plugin:
  versions: acme 2.4.0
- body: "├── provider[registry.terraform.io/x/acme] 2.4.0"
  versions: acme 2.4.0
- body: |-
    Provider version: 2.3.0
    Provider version: 2.4.0
- body: "Acme version: 8.3.4"

# A pin is not the failing version if it is what they went back to.

- body: |-
    My configuration:
    ```hcl
    required_providers {
      acme = {
        source  = "x/acme"
        version = "2.3.0"
      }
    }
    ```
  versions: acme 2.3.0
- body: |-
    We went back to the last release:
    ```hcl
    required_providers {
      acme = {
        source  = "x/acme"
        version = "2.3.0"
      }
    }
    ```
- body: |-
    For now we have pinned the provider:
    ```hcl
    required_providers {
      acme = {
        source  = "x/acme"
        version = "2.3.0"
      }
    }
    ```
- body: |-
    This works:
    ```hcl
    required_providers {
      acme = {
        source  = "x/acme"
        version = "2.3.0"
      }
    }
    ```
- body: |-
    Workaround:
    ```hcl
    required_providers {
      acme = {
        source  = "x/acme"
        version = "2.3.0"
      }
    }
    ```
- body: |-
    We hold it at 2.3.0 to get by.
    ```hcl
    required_providers {
      acme = {
        source  = "x/acme"
        version = "2.3.0"
      }
    }
    ```
- body: |-
    It fails on 2.4.0. Downgrading to 2.3.0 fixes it.
    ```hcl
    required_providers {
      acme = {
        source  = "x/acme"
        version = "2.3.0"
      }
    }
    ```
  versions: acme 2.4.0
  worked: "2.3.0"
- body: |-
    2.4.0 is a mess, hence:
    ```hcl
    required_providers {
      acme = {
        source  = "x/acme"
        version = "2.3.0"
      }
    }
    ```
- body: |-
    It works with this:
    Terraform v1.6.2
    + provider registry.terraform.io/x/acme v2.3.0
- body: |-
    It works with these:
    Terraform: 1.6.2
    Provider: 2.3.0
- body: |-
    This one is fine:
    + provider registry.terraform.io/hashicorp/null v3.2.1
    + provider registry.terraform.io/x/acme v2.3.0
- body: |-
    A second apply works:
    ```
    Apply complete!
    ```
    Provider version: 2.4.0
  versions: acme 2.4.0

# The reporter's later comments.

- body: It fails on provider 2.4.0.
  comment: I installed the new 2.5.0, and it is working.
  versions: acme 2.4.0
- body: It fails on provider 2.4.0.
  comment: I upgraded to 2.5.0 and it still fails.
  versions: acme 2.4.0 and 2.5.0
- body: It fails on provider 2.4.0.
  comment: Going back to 2.3.0 helps.
  versions: acme 2.4.0
  worked: 2.3.0
- body: The apply fails.
  comment: Works with 2.5.0, thank you!
- body: The apply fails.
  comment: Thanks, 2.5.0 did it.

# The last version that worked.

- body: We upgraded from 2.3.0 to 2.4.0, and now it fails.
  versions: acme 2.4.0
  worked: "2.3.0"
- body: It fails on provider 2.4.0. The same config works with 2.3.0.
  versions: acme 2.4.0
  worked: "2.3.0"
- body: Provider 2.1.0 and 2.2.0 are fine, but provider 2.4.0 fails.
  versions: acme 2.4.0
  worked: "2.2.0"
- body: Downgrading the provider to 2.3.0 fixes it.
  worked: "2.3.0"
- body: Rolling the provider back from 2.4.0 to 2.3.0 helps.
  versions: acme 2.4.0
  worked: "2.3.0"
- body: |-
    ### Provider Version
    2.4.0
    ### Last working provider version
    2.3.0
  versions: acme 2.4.0
  worked: "2.3.0"
- body: |-
    ### Provider Version
    Works: 2.3.0
    Broken: 2.4.0
  versions: acme 2.4.0
  worked: "2.3.0"
- body: "Provider: 2.4.0 (broken) vs 2.3.0 (works)"
  versions: acme 2.4.0
  worked: "2.3.0"
- body: I use provider 2.4.0. Provider 2.3.0 did not have this problem.
  versions: acme 2.4.0
  worked: "2.3.0"
- body: |-
    Provider: 2.4.0
    It came with the upgrade from 1.5.0 to 1.6.0.
  versions: acme 2.4.0
- body: I use provider 2.4.0. I have not tried 2.3.0.
  versions: acme 2.4.0
- body: I use provider 2.4.0. Downgrading to 2.3.0 did not help.
  versions: acme 2.4.0
- body: I use provider 2.4.0. I went back to 2.3.0, with the same error.
  versions: acme 2.4.0
- body: I use provider 2.4.0. Would going back to 2.3.0 work?
  versions: acme 2.4.0
- body: I upgraded from 2.3.0 to 2.4.0, and the error is still there.
  versions: acme 2.4.0
- body: Upgrading from 2.3.0 to 2.4.0 fixed it.
- body: It worked until provider 2.4.0.
  versions: acme 2.4.0
- body: I use provider 2.4.0. It works on 2.5.0.
  versions: acme 2.4.0
- body: I use provider 2.4.0. Pinning the provider to 2.3.0 fixes it.
  versions: acme 2.4.0
  worked: "2.3.0"
- body: |-
    ### Last working version
    2.3.0

    Terraform v1.9.5
    + provider registry.terraform.io/x/acme v2.4.0
  versions: terraform 1.9.5; acme 2.4.0
  worked: "2.3.0"
- body: I use provider 2.4.0. I tried downgrading to 2.3.0 but it did not help.
  versions: acme 2.4.0
- body: I use provider 2.4.0. I downgraded to 2.3.0. Same error.
  versions: acme 2.4.0
- body: I use provider 2.4.0. We reverted to 2.3.0, which crashes.
  versions: acme 2.4.0
- body: I use provider 2.4.0. Import works in 2.3.0, but apply fails there too.
  versions: acme 2.4.0
- body: I use provider 2.4.0. I was working with provider version 2.3.0 when I first saw it.
  versions: acme 2.4.0
- body: I use provider 2.4.0. This has not worked since 2.3.0.
  versions: acme 2.4.0
- body: I upgraded the provider from 2.3.0 to 2.4.0 to get the new resource.
  versions: acme 2.4.0
  missed: true
- body: I use provider 2.4.0. The changelog says that it was fixed in 2.3.0.
  versions: acme 2.4.0
- body: I use provider 2.4.0. It worked with Terraform 1.5.7, and with module 2.0.0.
  versions: acme 2.4.0

# As reporters write it.

- body: Hello team, after upgrade provider to 4.12.0 my pipeline is broken. Please help.
  versions: acme 4.12.0
- body: We bumped from 3.9.1 to 3.10.0 yesterday and since then every plan shows a diff on tags.
  versions: acme 3.10.0
  worked: "3.9.1"
- body: i have same issue with version 2.7.3
  versions: acme 2.7.3
- body: Same here, v5.4.1.
  versions: acme 5.4.1
  missed: true
- body: "+1, seeing this on 6.2.0 as well"
  versions: acme 6.2.0
- body: "Also affected here. Provider: 4.5.1"
  versions: acme 4.5.1
- body: The latest version 6.3.0 has the same behaviour
  versions: acme 6.3.0
- body: It fails on 2.0.0 and later.
  versions: acme >= 2.0.0
- body: "Before the upgrade:\nprovider 3.9.0\nNow the apply fails."
- body: Still happening in 3.44.0.
  versions: acme 3.44.0
- body: This is still an issue in v4.1.2
  versions: acme 4.1.2
- body: Can confirm this on provider 2.19.0 with Terraform 1.6.2.
  versions: terraform 1.6.2; acme 2.19.0
  missed: true
- body: I can reproduce with the latest provider (5.8.0).
  versions: acme 5.8.0
- body: The problem is still present in version 0.33.1 of the provider.
  versions: acme 0.33.1
- body: Issue exists in 2.2.0 too.
  versions: acme 2.2.0
- body: Was ok in 4.3.0, broken in 4.4.0.
  versions: acme 4.4.0
  worked: "4.3.0"
- body: "4.3.0 is fine, 4.4.0 is not."
  versions: acme 4.4.0
  worked: "4.3.0"
- body: Last good version is 2.8.0. First bad version is 2.9.0.
  versions: acme 2.9.0
  worked: "2.8.0"
- body: We had to roll back to 3.1.0 because 3.2.0 crashes on every apply.
  versions: acme 3.2.0
- body: After the upgrade to v3.0.0 the gate is recreated on each run.
  versions: acme 3.0.0
- body: When I use provider version 2.5.0 the apply never finishes.
  versions: acme 2.5.0
  missed: true
- body: I am using acme provider 0.9.4 and want to attach two disks, but it gives me inconsistent result.
  versions: acme 0.9.4
- body: Provider version 3.3.0 throws this error when the list is empty.
  versions: acme 3.3.0
- body: Since version 2.14.0 we can't import gates any more.
  versions: acme 2.14.0
- body: Starting with 7.0.0, the plan fails.
  versions: acme 7.0.0
- body: This used to work with 2.1.0, but with 2.2.0 it fails.
  versions: acme 2.2.0
  worked: "2.1.0"
- body: It worked fine until we upgraded to 5.2.0.
  versions: acme 5.2.0
- body: Everything was fine before 5.2.0.
  versions: acme 5.2.0
- body: Our CI picked up 6.1.0 this morning and all applies started failing.
  versions: acme 6.1.0
  missed: true
- body: Renovate bumped the provider to 4.9.0 and the build went red.
  versions: acme 4.9.0
  missed: true
- body: I tried 3.5.0, 3.6.0 and 3.7.1, all with the same error.
  versions: acme 3.7.1
- body: Tested with 2.0.1 and 2.1.0, same result.
  versions: acme 2.1.0
- body: Tried on both 0.50.0 and 0.51.1 and it fails on both.
  versions: acme 0.51.1
- body: Hi, sorry for my english. In version 3.2.1 the resource acme_gate not work, show error below.
  versions: acme 3.2.1
- body: We are facing below issue in acme provider v2.31.0, kindly check
  versions: acme 2.31.0
- body: getting this with 4.0.0-beta2
  versions: acme 4.0.0-beta2
- body: Looks like a regression in 2.6.0.
  versions: acme 2.6.0
- body: This seems to be a regression introduced in v2.6.0, as v2.5.3 works.
  versions: acme 2.6.0
  worked: "2.5.3"
  missed: true
- body: I think this broke in 3.14.0.
  versions: acme 3.14.0
  missed: true
- body: Upgrading to 3.15.0 did not help.
  versions: acme 3.15.0
- body: I upgraded to the latest version 3.15.0 but the problem is still there.
  versions: acme 3.15.0
- body: Even with 3.15.0 I still get the error.
  versions: acme 3.15.0
- body: We're running terraform 1.4.6 with provider 2.3.1 and see this about once a week.
  versions: terraform 1.4.6; acme 2.3.1
- body: "Environment: Terraform 1.7.0 / provider 0.22.0 / Ubuntu 22.04"
  versions: terraform 1.7.0; acme 0.22.0
- body: Using v0.7.2 of this provider, creating a gate with two zones ends in the error below.
  versions: acme 0.7.2
- body: The apply fails on version 2.9.9, a second apply goes through.
  versions: acme 2.9.9
- body: Downgraded to 4.1.0 and it works again. 4.2.0 is broken.
  versions: acme 4.2.0
  worked: "4.1.0"
- body: Pinning to 5.30.0 solved it for us.
  worked: "5.30.0"
- body: No problems on 3.0.2, fails on 3.1.0.
  versions: acme 3.1.0
  worked: "3.0.2"
- body: I don't see this with 2.3.0, only with 2.4.0.
  versions: acme 2.4.0
  worked: "2.3.0"
  missed: true
- body: With 2.4.0 I can no longer create a gate.
  versions: acme 2.4.0
- body: The error appears only in 2.4.0.
  versions: acme 2.4.0
- body: I'm on the latest version of the provider (2.4.0) and the import is stuck.
  versions: acme 2.4.0
  missed: true
- body: Any idea why this fails on 2.4.0?
  versions: acme 2.4.0
  missed: true
- body: We recently migrated from v2.11.0 to v3.1.0 of the provider. Since then, the first apply always errors out.
  versions: acme 3.1.0
  worked: "2.11.0"
- body: After updating the acme provider (3.4.0 -> 3.5.0) we get the following error
  versions: acme 3.5.0
  worked: "3.4.0"
- body: I have the provider at 2.4.0, and a plan ends with this.
  versions: acme 2.4.0
  missed: true
- body: This is with provider 5.0.0.
  versions: acme 5.0.0
- body: Happens for me too, provider v2.4.0, terraform v1.5.5
  versions: terraform 1.5.5; acme 2.4.0

# A version that cured the problem is not one that fails.

- body: Upgraded to 3.8.1, that did the trick.
- body: I'm now on 3.8.1. Thanks, all sorted!
- body: After upgrading to 3.8.1 the apply goes through.
- body: After upgrading to 3.8.1 it no longer complains.
- body: With 3.8.1 I get the expected result.
- body: With provider 3.8.1 all is dandy.
- body: I can confirm that 3.8.1 fixes the issue.
- body: Can't reproduce on 3.8.1 anymore.
- body: Updated to provider 3.8.1. No more errors.
- body: The error I had is gone in 3.8.1.
- body: The issue I reported got sorted in 3.8.1.
- body: v3.8.1 takes care of the crash.
- body: "3.8.1 got rid of the error."
- body: With 3.8.1 we got past the error.
- body: Upgrading to 3.8.1 stopped the errors.
- body: Moving to 3.8.1 made the failure vanish.

# A version that is only talked about.

- body: The argument is available since provider 4.6.0.
- body: Support for this landed in provider v4.6.0, but I get an error.
- body: According to the changelog, 4.6.0 changed the default.
- body: The docs for 4.6.0 say that the field is optional, but it fails.
- body: This option came with provider 4.6.0 and I want to use it.
- body: Please release 4.7.0 soon, this error blocks us.
- body: We plan to upgrade to 5.0.0 next month, and this error blocks us.
- body: We want to upgrade to 5.0.0 but this bug blocks us.
- body: I need at least 2.4.0 because of another bug.

# Another program's version.

- body: The datadog provider fails on 3.40.0.
- body: The aws provider fails on 5.1.0.
  versions: aws 5.1.0
- body: The acme provider fails on 5.1.0.
  versions: acme 5.1.0
- body: With k8s v1.29.2 the apply fails
- body: Fails with GitHub Actions runner 2.311.0
- body: We use Terragrunt 0.55.1 and it fails.
- body: We run this through pulumi-acme 6.2.1 and get the error.
- body: Our Acme server is on 8.3.4 and the apply fails.
- body: We upgraded our Acme instance to 9.1.0 and now it fails.
- body: After upgrading Postgres from 5.7.1 to 8.0.2 the apply fails.
- body: I am using the network module, version 7.2.0, and it fails.
- body: The datadog provider 3.40.0 fails in the same way.
- body: It fails with the random provider 3.6.0.
  versions: random 3.6.0
- body: I set engine_version to 8.0.32 and it fails.
- body: Changing the version from 5.7.1 to 8.0.2 on an acme_database gives an error.
- body: It fails on Terraform 1.9.5.
  versions: terraform 1.9.5
- body: It fails on 1.5.7.
- body: It fails on macOS 14.2.1.

# Hearsay, questions and contradictions.

- body: A colleague says that it fails on 2.4.0.
- body: "In #12 someone hit this on 2.4.0."
- body: Does it fail on 2.4.0 too?
- body: I'm not sure that it fails on 2.4.0.
- body: "~~It fails on 2.4.0.~~ My mistake."
- body: It failed on 2.1.0, so I moved to the latest, and it still fails.
- body: I use 2.3.0 at home and 2.4.0 at work.

# One version works and a later one does not.

- body: "3.12.0 is OK, 3.13.0 isn't, so we are sticking with 3.12.0."
  versions: acme 3.13.0
  worked: "3.12.0"
- body: Broken on 3.13.0. We are on 3.12.0 again until this is fixed.
  versions: acme 3.13.0
- body: "3.13.0 misbehaves. We use 3.12.0 for the time being."
  versions: acme 3.13.0
  missed: true
- body: The latest release misbehaves, so we use 3.12.0.
- body: We run 3.12.0 in production because the newer ones fail.
- body: To avoid the error we are using provider 3.12.0.
- body: As a stopgap, we use 3.12.0.
- body: We have to stay on 3.12.0 because of this bug.
- body: I am stuck on 3.12.0 because of this error.
- body: We're stuck with provider 3.12.0, anything newer crashes.
- body: Anything after 3.12.0 fails.
- body: It fails on every version after 3.12.0.
- body: It fails with any provider newer than 3.12.0.
- body: All versions except 3.12.0 fail.
- body: It fails unless I use 3.12.0.
- body: It broke sometime after v3.12.0.
- body: It fails when upgrading from 3.12.0.
- body: From 3.12.0 to the latest, the upgrade fails.

# "Work" in a sentence that says that it does not.

- body: I never got this to work on 5.31.0.
  versions: acme 5.31.0
  missed: true
- body: I have not been able to make it work with 5.31.0.
  versions: acme 5.31.0
  missed: true
- body: It hardly works with 5.31.0.
  versions: acme 5.31.0
  missed: true
- body: Nothing works with provider 5.31.0.
  versions: acme 5.31.0
  missed: true
- body: I'm trying to make this work with provider 5.31.0.
  versions: acme 5.31.0
  missed: true
- body: It is supposed to work with 5.31.0.
- body: It should work with 5.31.0, but I get an error.
  versions: acme 5.31.0
  missed: true
- body: No luck with 5.31.0 either.
  versions: acme 5.31.0
  missed: true
- body: It works with 5.31.0 only if I remove the tags. It fails on 5.32.0.
  versions: acme 5.32.0
- body: I thought it worked on 5.30.0. It fails on 5.31.0.
  versions: acme 5.31.0
- body: It seems to work on 5.30.0, then crashes. It fails on 5.31.0.
  versions: acme 5.31.0
- body: The first apply works on 5.30.0, the second one fails.
  versions: acme 5.30.0
  missed: true
- body: Apply succeeds with 5.31.0, and the next plan shows a diff.
  versions: acme 5.31.0
  missed: true
- body: I get an error. The apply works on 5.31.0. The next plan shows a diff.
  versions: acme 5.31.0
  missed: true
- body: The error is random. A second apply works with provider 5.31.0.
  versions: acme 5.31.0
  missed: true
- body: Creating works fine in 5.31.0, updating gives this error.
  versions: acme 5.31.0
  missed: true

# More cures.

- body: Just installed provider 3.8.1, problem solved.
- body: I'm using 3.8.1 and can no longer reproduce it.
- body: I'm using 3.8.1 and the error has not come back.
- body: I am running 3.8.1 and haven't seen it since.
- body: We are on 3.8.1 and happy.
- body: Thanks for the fix! We're running 3.8.1.
- body: I upgraded and it works. I'm on 3.8.1.
- body: After upgrading to 3.8.1 the failing test passes.
- body: With 3.8.1 the crash is history.
- body: With 3.8.1 the error doesn't appear.
- body: Since 3.8.1 I haven't seen the error.
- body: Since 3.8.1 the error no longer occurs.
- body: Upgraded to 3.8.1. The error does not happen any more.
- body: Upgraded to 3.8.1. It used to fail every time.
- body: I got this error before upgrading to 3.8.1.
- body: I was getting errors until I moved to 3.8.1.
- body: The errors stopped after upgrading to 3.8.1.
- body: The errors went away when we upgraded to 3.8.1.
- body: The error vanishes after upgrading to 3.8.1.
- body: I had this error and upgraded to provider 3.8.1.
- body: I solved the error with provider 3.8.1.
- body: The bug is fixed in 3.8.1.
- body: This issue was closed with v3.8.1.
- body: Closing this issue, 3.8.1 is out.
- body: Zero errors with 3.8.1.

# The version that brought a feature, or wrote the state.

- body: This switch came in v4.6.0 and setting it crashes the provider.
- body: The `mode` argument, added in 4.6.0, fails validation.
- body: The attribute added in provider 4.6.0 causes an error.
- body: The attribute that is new in provider 4.6.0 causes an error.
- body: The resource available since v4.6.0 fails on import.
- body: It appeared in the 4.6.0 changelog.
- body: Introduced in v4.6.0, the flag lets you skip the check.
- body: The validation was deprecated in 4.6.0.
- body: The state comes from provider 2.1.0 and the plan fails.
- body: Resources made with provider 2.1.0 fail to refresh.
- body: Gates built on provider 2.1.0 give an error.

# Wrappers and products.

- body: cdktf 0.20.3 gives this error.
- body: I use the Pulumi wrapper, v6.2.1.
- body: We use the Crossplane provider v0.47.0 and it fails.
- body: I'm using pulumi. It fails on 6.2.1.
- body: "Terragrunt version: 0.55.1"
- body: We run Atlantis, version 0.28.3.
- body: I use the VPC module. We are on 5.1.2.
- body: I'm running Acme 9.2.1 and the apply fails.
- body: Our Acme is self-hosted, on 9.2.1, and it fails.
- body: We upgraded Acme to 9.2.1 and now the apply fails.
- body: Since the appliance upgrade to 7.4.2 the apply fails.
- body: The firewall runs 7.4.2 and the apply fails.
- body: On Ubuntu 22.04.3 it fails.
- body: The apply fails at 10.0.1.5.
- body: It fails after 2.5 minutes.

# What the reporter does not assert.

- body: "The error: \"it fails on 2.4.0\" is from another thread."
- body: |-
    > It fails on 2.4.0.

    For me the message is different.
- body: |-
    It does not
    fail on 2.4.0.
- body: I doubt that it fails on 2.4.0.
- body: I don't know whether it fails on 2.4.0.
- body: I don't know that it fails on 2.4.0.
- body: Let me know if it fails with 2.4.0.
- body: I will try with provider 2.4.0 tomorrow.
- body: I'm going to upgrade to 2.4.0 and see.
- body: I'm going to try with provider 2.4.0.
- body: We are upgrading to 5.0.0 soon, this error blocks us.
- body: Please try with provider 2.4.0.
- body: Use 2.3.0.
- body: You are using provider 2.3.0.
- body: Others report errors on 2.4.0.
- body: It fails on 2.4.0, any ideas?
  versions: acme 2.4.0
- body: It fails on 2.4.0. It works on 2.4.0.
- body: "It fails on 2.4.0. Update: 2.4.0 is fine, my mistake."
- body: It fails on 2.4.0. Sorry, I meant 2.3.0.
- body: It fails on 2.4.0. I have not tried 2.5.0.
  versions: acme 2.4.0
- body: It fails on 2.4.0 and is fixed in 2.5.0.
  versions: acme 2.4.0

# An upgrade or a downgrade that proves nothing.

- body: Upgrading from 2.3.0 to 2.4.0 did not help.
  versions: acme 2.4.0
- body: I upgraded from 2.3.0 to 2.4.0 and get the same error.
  versions: acme 2.4.0
- body: Because of this error I upgraded from 2.3.0 to 2.4.0, and it fails again.
  versions: acme 2.4.0
  missed: true
- body: It failed, so I upgraded from 2.3.0 to 2.4.0. The error remains.
  versions: acme 2.4.0
  missed: true
- body: I had this error, so I upgraded the provider from 2.3.0 to 2.4.0 and it fails.
  versions: acme 2.4.0
- body: I tried to upgrade from 2.3.0 to 2.4.0 but the error is not fixed.
  versions: acme 2.4.0
- body: Provider 2.4.0 fails. Downgrading to 2.3.0 works around it.
  versions: acme 2.4.0
  worked: "2.3.0"
  missed: true
- body: Provider 2.4.0 fails. Downgrading to 2.3.0 works, and then the error comes back.
  versions: acme 2.4.0
- body: Provider 2.4.0 fails. Reverting to 2.3.0 is not an option.
  versions: acme 2.4.0
- body: Provider 2.4.0 fails. Pinning to 2.3.0 is no workaround.
  versions: acme 2.4.0
