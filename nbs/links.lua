-- The first page links to the reports beside nbs/; `make docs` copies those into the site's root.
function Link(link)
  link.target = link.target:gsub("^%.%./reports/", "reports/"):gsub("^%.%./CONTRIBUTING.md", "guide/contributing.html")
  return link
end
