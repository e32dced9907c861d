diffhalo:
  image: node:22
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  resource_group: diffhalo-$CI_MERGE_REQUEST_IID
  script:
    - git clone --depth 1 https://github.com/OWNER/diffhalo.git /tmp/diffhalo
    - node /tmp/diffhalo/dist/cli.js pr
  artifacts:
    when: always
    paths: [diffhalo-report]
    reports: { codequality: diffhalo-report/code-quality.json }

# GitLab lists a report only if the target branch has one to compare it with.
diffhalo-baseline:
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script: echo '[]' > code-quality.json
  artifacts:
    reports: { codequality: code-quality.json }
