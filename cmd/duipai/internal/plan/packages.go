package plan

import (
	"context"

	"github.com/duipai/duipai/cmd/duipai/internal/plan/pkgplan"
)

// usePackage takes the whole campaign from a problem package.
func (p *Plan) usePackage(ctx context.Context) (err error) {
	p.Package, err = pkgplan.Open(ctx, p.Project, p.why, p.remark)
	if err != nil {
		return err
	}
	p.Project.Options, p.Spec = p.Package.Options, p.Package.Spec
	p.Campaign, err = p.Package.Campaign()
	return err
}
