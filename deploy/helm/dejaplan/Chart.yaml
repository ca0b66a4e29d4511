apiVersion: v2
name: dejaplan
description: A GitHub App that triages the consistency errors that Terraform blames on providers
type: application
version: 0.1.0
kubeVersion: ">= 1.25.0-0"
