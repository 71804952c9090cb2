project:
  type: website
  output-dir: _docs
  render: ["**/*.ipynb", "!studies/", "!templates/"]

filters: [links.lua]

format:
  html:
    theme: default # other themes, and the usual maths, load from the web
    html-math-method: mathml
    toc: true
    css: site.css

website:
  title: causal_nb
  search: true
  sidebar:
    style: floating
    collapse-level: 1
    search: true
    contents:
      - index.ipynb
      - section: Guide
        contents:
          - guide/choosing.ipynb
          - guide/deepvase.ipynb
          - guide/cool.ipynb
          - guide/d2cl.ipynb
          - guide/epistasis.ipynb
          - guide/own_files.ipynb
          - guide/studies.ipynb
          - guide/clusters.ipynb
          - guide/departures.ipynb
          - guide/benchmarks.ipynb
          - guide/api.ipynb
      - section: Worked examples
        contents: [guide/sachs.ipynb, guide/paper_experiments.ipynb, guide/d2cl_experiments.ipynb, guide/epistasis_experiments.ipynb]
      - { section: DeepVASE step by step, contents: "deepvase/*.ipynb" }
      - { section: CoOL step by step, contents: "cool/*.ipynb" }
      - { section: D2CL step by step, contents: "d2cl/*.ipynb" }
      - { section: Epistasis step by step, contents: "epistasis/*.ipynb" }
      - { section: Shared parts, contents: "core/*.ipynb" }
      - { section: Data, contents: "data/*.ipynb" }
      - { section: Reports and commands, contents: "run/*.ipynb" }
