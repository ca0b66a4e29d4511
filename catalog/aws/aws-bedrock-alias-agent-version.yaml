title: AWS assigns an alias's agent_version, which was planned as null
canonical: hashicorp/terraform-provider-aws#43406
providers: aws
unconfirmed: true
match:
  - class: inconsistent_result
    resource: aws_bedrockagent_agent_alias
    attribute: routing_configuration.agent_version
    violation: became_set
examples:
  match:
    - |
      When applying changes to aws_bedrockagent_agent_alias.a, provider "aws" produced an unexpected new value:
      .routing_configuration[0].agent_version: was null, but now cty.StringVal("3").
  no_match:
    - |
      When applying changes to aws_bedrockagent_agent_alias.a, provider "aws" produced an unexpected new value:
      .routing_configuration[0].agent_version: was cty.StringVal("2"), but now cty.StringVal("3").
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/43406
  - https://github.com/hashicorp/terraform-provider-aws/issues/45833
