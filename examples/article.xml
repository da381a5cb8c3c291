<?xml version="1.0" encoding="UTF-8"?>
<article>
  <front><article-meta><article-id pub-id-type="doi">10.0000/example.1</article-id></article-meta></front>
  <sub-article article-type="decision-letter">
    <body>
      <p>Thank you for sending us your study of moths at street lamps. The reviewers ask for three revisions.</p>
      <p>1) The traps ran for one summer only. Please discuss whether the catch would differ in a colder year.</p>
      <p>2) The brightness of the lamps is never given. Please report it in lux.</p>
      <p>3) Please explain why bats, which also hunt at the lamps, were not counted.</p>
    </body>
  </sub-article>
  <sub-article article-type="reply">
    <body>
      <p>We thank the reviewers for their comments.</p>
      <p><italic>1) The traps ran for one summer only.</italic> <italic>Please discuss whether the catch would differ in a colder year.</italic></p>
      <p>We have added the temperatures of ten summers to Figure 1. The catch would be lower in a cold year, and we now say so.</p>
      <p><italic>2) The brightness of the lamps is never given. Please report it in lux.</italic></p>
      <p>The lamps gave about 10<sup>2</sup> lux at the traps. We have added this to the Methods.</p>
    </body>
  </sub-article>
</article>
