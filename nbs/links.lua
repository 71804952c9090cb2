-- The first page links to files beside nbs/; `make docs` copies those into the site's root.
function Link(link)
  link.target = link.target:gsub("^%.%./reports/", "reports/"):gsub("^%.%./CONTRIBUTING", "CONTRIBUTING")
  return link
end
