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
    code-overflow: wrap
    grid: { sidebar-width: 250px, body-width: 960px, margin-width: 200px }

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
          - guide/contributing.ipynb
      - section: Reports from real data
        contents:
          - { text: Sepsis, href: reports/sepsis/report.html }
          - { text: Breast cancer, href: reports/brca/report.html }
          - { text: Microbiome, href: reports/microbiome/report.html }
          - { text: Mortality, href: reports/mortality/report.html }
          - { text: Yeast knock-outs, href: reports/yeast/report.html }
          - { text: Yeast and human genomes, href: reports/gwas/report.html }
      - section: Worked examples
        contents: [guide/sachs.ipynb, guide/paper_experiments.ipynb, guide/d2cl_experiments.ipynb, guide/epistasis_experiments.ipynb]
      - { section: DeepVASE step by step, contents: "deepvase/*.ipynb" }
      - { section: CoOL step by step, contents: "cool/*.ipynb" }
      - { section: D2CL step by step, contents: "d2cl/*.ipynb" }
      - { section: Epistasis step by step, contents: "epistasis/*.ipynb" }
      - { section: Shared parts, contents: "core/*.ipynb" }
      - { section: Data, contents: "data/*.ipynb" }
      - { section: Reports and commands, contents: "run/*.ipynb" }
