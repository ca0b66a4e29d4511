title: An object's source file changes during apply, and its hashes with it
canonical: hashicorp/terraform-provider-google#18618
providers: [google, google-beta]
unconfirmed: true
match:
  - class: inconsistent_final_plan
    resource: google_storage_bucket_object
    attribute: [detect_md5hash, md5hash, crc32c]
workaround: |
  With provider 6.41.0 or later, set `source_md5hash` from the resource that writes the file, such as the `content_md5` of a `local_file`.
  Do not use a function such as `filemd5()` for it, since that reads the file before the apply has rewritten it.
  Running apply again sometimes helps.
examples:
  match:
    - |
      When expanding the plan for google_storage_bucket_object.a to include new values learned so far during apply,
      provider "google" produced an invalid new value for .md5hash:
      was known, but now unknown.
  no_match:
    - |
      When expanding the plan for google_storage_bucket_object.a to include new values learned so far during apply,
      provider "google" produced an invalid new value for .name:
      was cty.StringVal("one.zip"), but now cty.StringVal("other.zip").
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/18618
  - https://github.com/hashicorp/terraform-provider-google/issues/25181
  - https://github.com/GoogleCloudPlatform/magic-modules/pull/14117
  - https://github.com/GoogleCloudPlatform/cluster-toolkit/pull/3775
  - https://github.com/GoogleCloudPlatform/cluster-toolkit/pull/4538
  - https://github.com/GoogleCloudPlatform/magic-modules/pull/12032
