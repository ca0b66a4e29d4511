name: Release

on:
  push:
    # Only a full version is released. A tag that moves, such as v1, would go on serving its first program.
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  check:
    uses: ./.github/workflows/ci.yml

  publish:
    needs: check
    runs-on: ubuntu-latest
    permissions:
      contents: write # the release
      packages: write # the image
    env:
      GH_TOKEN: ${{ github.token }}
      VERSION: ${{ github.ref_name }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0
        with:
          go-version: "1.26"
          check-latest: true
          cache: false # A release is built from nothing that another run has saved.
      - run: make dist
      - name: Publish the archives
        run: |
          commit=$(git rev-parse HEAD)
          gh release create "$VERSION" dist/* --verify-tag --generate-notes \
            --notes "In a workflow: \`uses: $GITHUB_REPOSITORY@$commit # $VERSION\`"
      - name: Push the image
        run: |
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          docker buildx create --use
          docker buildx build --pull --push --platform linux/amd64,linux/arm64 --tag "ghcr.io/${GITHUB_REPOSITORY,,}:$VERSION" \
            --build-arg VERSION --build-arg GITHUB_REPOSITORY --build-arg COMMIT="$(git rev-parse HEAD)" .
