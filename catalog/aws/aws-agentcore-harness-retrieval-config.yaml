title: AWS adds a retrieval_config that a harness does not configure
canonical: hashicorp/terraform-provider-aws#49594
providers: aws
unconfirmed: true
match:
  - class: inconsistent_result
    resource: aws_bedrockagentcore_harness
    attribute: memory.agentcore_memory_configuration.retrieval_config
    violation: length_changed
    change: '0 to *'
examples:
  match:
    - |
      When applying changes to aws_bedrockagentcore_harness.a, provider "aws" produced an unexpected new value:
      .memory[0].agentcore_memory_configuration[0].retrieval_config: block count changed from 0 to 2.
  no_match:
    - |
      When applying changes to aws_bedrockagentcore_harness.a, provider "aws" produced an unexpected new value:
      .memory[0].agentcore_memory_configuration[0].retrieval_config: block count changed from 1 to 0.
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/49594
  - https://github.com/hashicorp/terraform-provider-aws/issues/50097
