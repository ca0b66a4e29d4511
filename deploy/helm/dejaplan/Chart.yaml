apiVersion: v2
name: dejaplan
description: A GitHub App that triages inconsistent plans, crashes and other errors that are a Terraform provider's fault
type: application
version: 0.1.0
kubeVersion: ">= 1.25.0-0"
