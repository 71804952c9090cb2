project:
  output-dir: _docs

website:
  title: "causal-nb"
  site-url: "/"
  description: "Find causal structure in biomedical data, from Jupyter or the command line"
  repo-branch: main
  repo-url: ""

format-links:
  - html
  - format: commonmark
    text: Markdown
